//! Writes the results as the JSON that Gradescope, a marking website, reads from an autograder.

use super::report::ScenarioResult;

/// Without these fields, Gradescope would treat a student's output as HTML.
const TEXT_FORMAT_FIELDS: &str =
    r#""output_format": "text", "test_output_format": "text", "test_name_format": "text""#;

/// The JSON for a finished run. It has one test for each scenario, and Gradescope adds up the scores.
pub fn results_json(results: &[ScenarioResult]) -> String {
    let tests: Vec<String> = results.iter().map(test_json).collect();
    let tests = tests.join(",\n");
    format!("{{\n  {TEXT_FORMAT_FIELDS},\n  \"tests\": [\n{tests}\n  ]\n}}\n")
}

/// The JSON for a run that did not finish: a score of 0, and the reason.
pub fn no_marks_json(reason: &str) -> String {
    let output = json_string(reason);
    format!("{{{TEXT_FORMAT_FIELDS}, \"score\": 0, \"output\": {output}, \"tests\": []}}\n")
}

/// The JSON object for one scenario.
fn test_json(result: &ScenarioResult) -> String {
    let scenario = &result.scenario;
    let number = json_string(&scenario.number);
    let name = json_string(&format!("{}: {}", scenario.group, scenario.title));
    let score = result.score();
    let max_score = scenario.weight;
    let status = if result.has_passed() {
        "passed"
    } else {
        "failed"
    };
    let output = json_string(&result.failure.as_deref().unwrap_or_default().join("\n"));
    format!(
        r#"    {{"number": {number}, "name": {name}, "score": {score}, "max_score": {max_score}, "status": "{status}", "output": {output}, "visibility": "visible"}}"#
    )
}

/// A text as a JSON string: escaped, and in quotes.
fn json_string(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            '"' | '\\' => escaped += &format!("\\{c}"),
            '\n' => escaped += "\\n",
            _ if c.is_control() => escaped += &format!("\\u{:04x}", u32::from(c)),
            _ => escaped.push(c),
        }
    }
    format!("\"{escaped}\"")
}
