//! The text of `grades.csv`: a row for each submission, with its total and each group's marks.

use super::grade::{Grade, Row, max_score};
use crate::stag::marker::scenario::Scenario;

/// Without a byte-order mark, Excel reads the file in an old encoding and spoils accents in names.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The whole file.
pub fn csv(rows: &[Row], scenarios: &[Scenario]) -> String {
    // The first column of marks is for all groups together.
    let mut groups = vec![None];
    groups.extend(
        scenarios
            .iter()
            .map(|scenario| Some(scenario.group.as_str())),
    );
    groups.dedup();

    let mut heading = vec!["Submission".to_string()];
    for &group in &groups {
        let name = group.unwrap_or("Total");
        heading.push(text_field(&format!(
            "{name} (of {})",
            max_score(scenarios, group)
        )));
    }
    heading.push("Problem".to_string());
    let mut text = format!("{BYTE_ORDER_MARK}{}\r\n", heading.join(","));

    for row in rows {
        let mut fields = vec![text_field(&row.name)];
        for &group in &groups {
            fields.push(match row.grade {
                Grade::Waiting => String::new(),
                _ => row.score(scenarios, group).to_string(),
            });
        }
        fields.push(match &row.grade {
            Grade::Waiting => text_field("not marked yet"),
            Grade::Marked { .. } => String::new(),
            Grade::Unmarked { reason } => text_field(reason),
        });
        text += &format!("{}\r\n", fields.join(","));
    }
    text
}

/// A text as one field. A spreadsheet runs a field such as `=1+1` as a formula, even in quotes, so such
/// a field gets an apostrophe first. One that splits at `;` would find a field after each `;` too.
fn text_field(text: &str) -> String {
    let mut parts = Vec::new();
    for part in text.split(';') {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        parts.push(if is_formula {
            format!("'{part}")
        } else {
            part.to_string()
        });
    }
    let text = parts.join(";");
    if text.contains([',', ';', '"', '\n', '\r']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}
