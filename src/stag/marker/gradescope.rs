//! Results as the JSON that Gradescope reads from an autograder.

use super::report::Verdict;

/// Without these, Gradescope would render a student's output as HTML.
const AS_TEXT: &str =
    r#""output_format": "text", "test_output_format": "text", "test_name_format": "text""#;

/// A test for each scenario. Gradescope adds up their scores.
pub fn results(verdicts: &[Verdict]) -> String {
    let test = |verdict: &Verdict| {
        let scenario = &verdict.scenario;
        format!(
            r#"    {{"number": {}, "name": {}, "score": {}, "max_score": {}, "status": "{}", "output": {}, "visibility": "visible"}}"#,
            string(&scenario.number),
            string(&format!("{}: {}", scenario.group, scenario.title)),
            verdict.score(),
            scenario.weight,
            if verdict.has_passed() {
                "passed"
            } else {
                "failed"
            },
            string(&verdict.failure.as_deref().unwrap_or_default().join("\n")),
        )
    };
    let tests: Vec<_> = verdicts.iter().map(test).collect();
    format!(
        "{{\n  {AS_TEXT},\n  \"tests\": [\n{}\n  ]\n}}\n",
        tests.join(",\n")
    )
}

/// No marks, and the reason.
pub fn unmarked(cause: &str) -> String {
    format!(
        "{{{AS_TEXT}, \"score\": 0, \"output\": {}, \"tests\": []}}\n",
        string(cause)
    )
}

/// A JSON string.
fn string(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".to_string(),
        _ if c.is_control() => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
