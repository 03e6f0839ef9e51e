//! The placeholders in a launch command, such as `{port}`.

use std::ffi::OsString;

/// Text in the launch command that stands for a value, and the environment variable for that value.
pub struct Placeholder {
    pub text: &'static str,
    pub variable: &'static str,
}

pub const ENTITIES: Placeholder = Placeholder {
    text: "{entities}",
    variable: "STAG_ENTITIES",
};
pub const ACTIONS: Placeholder = Placeholder {
    text: "{actions}",
    variable: "STAG_ACTIONS",
};
pub const PORT: Placeholder = Placeholder {
    text: "{port}",
    variable: "STAG_PORT",
};
pub const SUBMISSION: Placeholder = Placeholder {
    text: "{submission}",
    variable: "STAG_SUBMISSION",
};

/// What a placeholder stands for in one launch.
pub struct Value {
    pub placeholder: Placeholder,
    pub text: OsString,
}

impl Value {
    /// Pairs a placeholder with a path or other text.
    pub fn new(placeholder: Placeholder, text: impl Into<OsString>) -> Value {
        let text = text.into();
        Value { placeholder, text }
    }
}

/// Replaces each placeholder with a shell variable in double quotes. The shell then treats the value
/// as one word, and never as code, even if a path contains spaces or `$`.
///
/// ```text
/// run {entities}      becomes   run "$STAG_ENTITIES"
/// run 'x={actions}'   becomes   run 'x='"$STAG_ACTIONS"''
/// ```
pub fn replace_placeholders(command: &str, values: &[Value]) -> String {
    let mut script = String::new();
    let mut rest = command;
    let mut open_quote: Option<char> = None;
    while let Some(c) = rest.chars().next() {
        let placeholder = values
            .iter()
            .map(|value| &value.placeholder)
            .find(|placeholder| rest.starts_with(placeholder.text));
        if let Some(Placeholder { text, variable }) = placeholder {
            match open_quote {
                // Close the open quote before the variable, and open it again afterwards.
                Some(quote) => script += &format!("{quote}\"${variable}\"{quote}"),
                None => script += &format!("\"${variable}\""),
            }
            rest = &rest[text.len()..];
            continue;
        }
        let mut length = c.len_utf8();
        if c == '\\' && open_quote != Some('\'') {
            // A backslash escapes the next character, so copy both.
            if let Some(escaped) = rest.chars().nth(1) {
                length += escaped.len_utf8();
            }
        } else if open_quote == Some(c) {
            open_quote = None;
        } else if open_quote.is_none() && (c == '\'' || c == '"') {
            open_quote = Some(c);
        }
        script += &rest[..length];
        rest = &rest[length..];
    }
    script
}
