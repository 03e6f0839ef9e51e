//! The text of `grades.csv`: a row for each submission, with its total and each group's marks.

use super::grade::{Grade, Row};
use crate::stag::extras::marker::scenario::{Scenario, total_weight};

/// Without a byte-order mark, Excel reads the file in an old encoding and spoils accents in names.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A column of marks.
#[derive(PartialEq)]
enum Column<'a> {
    Total,
    Group(&'a str),
}

impl Column<'_> {
    /// The marks that some scenarios are worth in this column.
    fn marks<'s>(&self, scenarios: impl IntoIterator<Item = &'s Scenario>) -> u64 {
        total_weight(scenarios.into_iter().filter(|scenario| match self {
            Column::Total => true,
            Column::Group(group) => scenario.group == *group,
        }))
    }
}

/// The whole file.
pub fn csv(rows: &[Row], scenarios: &[Scenario]) -> String {
    let mut columns = vec![Column::Total];
    for scenario in scenarios {
        columns.push(Column::Group(&scenario.group));
    }
    // A group's scenarios are next to each other, so this leaves one column for each group.
    columns.dedup();

    let mut heading = vec!["Submission".to_string()];
    for column in &columns {
        let name = match column {
            Column::Total => "Total",
            Column::Group(group) => group,
        };
        let max_score = column.marks(scenarios);
        heading.push(text_field(&format!("{name} (of {max_score})")));
    }
    heading.push("Problem".to_string());
    let mut text = format!("{BYTE_ORDER_MARK}{}\r\n", heading.join(","));

    for row in rows {
        let mut fields = vec![text_field(&row.name)];
        for column in &columns {
            fields.push(match row.grade {
                Grade::Waiting => String::new(),
                _ => column.marks(row.passed(scenarios)).to_string(),
            });
        }
        fields.push(text_field(&row.problem()));
        text += &format!("{}\r\n", fields.join(","));
    }
    text
}

/// A text as one field. A spreadsheet runs a field such as `=1+1` as a formula, even in quotes, so such
/// a field gets an apostrophe first. Some spreadsheets split fields at `;`, so the same applies to the
/// text after each `;`.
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
