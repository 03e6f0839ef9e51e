//! Splits DOT into tokens, passing over white space and comments.

use std::fmt;

use super::cursor::Cursor;
use super::{Parsed, Position};

const SYMBOLS: [&str; 10] = ["->", "--", "{", "}", "[", "]", "=", ";", ",", ":"];
const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];

/// The smallest meaningful piece of DOT.
#[derive(Debug, PartialEq)]
pub enum Token {
    /// A name, number or string, without its quotes.
    Id(String),
    /// Punctuation, or a keyword in lower case.
    Symbol(&'static str),
    End,
}

impl fmt::Display for Token {
    /// Names the token in an error message.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Token::Id(text) => write!(f, "`{text:.40}`"),
            Token::Symbol(symbol) => write!(f, "`{symbol}`"),
            Token::End => write!(f, "the end of the file"),
        }
    }
}

/// Reads the next token, and says where it starts.
pub fn next(cursor: &mut Cursor) -> Parsed<(Token, Position)> {
    skip_blanks(cursor)?;
    let at = cursor.at;
    if let Some(symbol) = SYMBOLS.into_iter().find(|symbol| cursor.eat(symbol)) {
        return Ok((Token::Symbol(symbol), at));
    }
    let token = match cursor.peek() {
        None => Token::End,
        Some('"') => Token::Id(joined_strings(cursor)?),
        Some('<') => Token::Id(html_string(cursor)?),
        Some('“' | '”') => return at.error("this is a curly quote; use a straight one"),
        Some('-' | '.' | '0'..='9') => Token::Id(numeral(cursor)?),
        Some(c) if is_name_character(c) => {
            let name = cursor.take_while(is_name_character);
            let keyword = KEYWORDS.into_iter().find(|k| k.eq_ignore_ascii_case(name));
            keyword.map_or_else(|| Token::Id(name.to_string()), Token::Symbol)
        }
        Some(_) => return cursor.unexpected("a name or punctuation"),
    };
    Ok((token, at))
}

/// Passes over white space, `/* comments */`, and lines from `//` or `#` on.
fn skip_blanks(cursor: &mut Cursor) -> Parsed<()> {
    loop {
        cursor.take_while(char::is_whitespace);
        if cursor.eat("//") || cursor.eat("#") {
            cursor.take_while(|c| c != '\n');
        } else if cursor.between("/*", "*/")?.is_none() {
            return Ok(());
        }
    }
}

/// Letters, digits, `_` and anything beyond ASCII.
fn is_name_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || !(c.is_ascii() || c.is_whitespace())
}

/// `numeral : '-'? ( '.' digit+ | digit+ ( '.' digit* )? )`
fn numeral(cursor: &mut Cursor) -> Parsed<String> {
    let at = cursor.at;
    let sign = if cursor.eat("-") { "-" } else { "" };
    let digits = cursor.take_while(|c| c.is_ascii_digit() || c == '.');
    if digits.parse::<f64>().is_err() || cursor.peek().is_some_and(is_name_character) {
        return at.error(
            "this is no number; a name that starts with a digit or has `-` or `.` needs quotes",
        );
    }
    Ok(format!("{sign}{digits}"))
}

/// `strings : string ( '+' string )*`
fn joined_strings(cursor: &mut Cursor) -> Parsed<String> {
    let mut text = String::new();
    loop {
        quoted_string(cursor, &mut text)?;
        skip_blanks(cursor)?;
        if !cursor.eat("+") {
            return Ok(text);
        }
        skip_blanks(cursor)?;
    }
}

/// A string in quotes. DOT itself undoes only `\"` and a backslash that ends a line.
fn quoted_string(cursor: &mut Cursor, text: &mut String) -> Parsed<()> {
    let start = cursor.at;
    cursor.expect("\"")?;
    loop {
        *text += cursor.take_while(|c| c != '"' && c != '\\');
        if cursor.eat("\"") {
            return Ok(());
        } else if cursor.eat("\\\"") {
            text.push('"');
        } else if cursor.eat("\\\\") {
            text.push_str("\\\\");
        } else if cursor.eat("\\") {
            if !cursor.eat("\n") {
                text.push('\\');
            }
        } else {
            return start.error("this quote is never closed");
        }
    }
}

/// A string between `<` and `>`, in which those come in pairs.
fn html_string(cursor: &mut Cursor) -> Parsed<String> {
    let mut open = 0_usize;
    for (index, byte) in cursor.rest.bytes().enumerate() {
        match byte {
            b'<' => open += 1,
            b'>' if open == 1 => return Ok(cursor.advance(index + 1)[1..index].to_string()),
            b'>' => open -= 1,
            _ => {}
        }
    }
    cursor.at.error("this `<` is never closed by `>`")
}
