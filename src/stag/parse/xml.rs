//! A recursive-descent parser for XML 1.0: one function for each rule of its grammar. Comments and
//! processing instructions are dropped, and a DTD is passed over, never expanded or fetched.

use std::collections::BTreeMap;

use super::cursor::Cursor;
use super::{Parsed, Position};

/// An element and all that is in it.
#[derive(Debug, PartialEq)]
pub struct Element {
    pub name: String,
    pub at: Position,
    pub attributes: BTreeMap<String, String>,
    pub content: Vec<Content>,
}

/// A piece of an element's content.
#[derive(Debug, PartialEq)]
pub enum Content {
    Text(String),
    Element(Element),
}

impl Element {
    /// The elements directly inside this one.
    pub fn children(&self) -> impl Iterator<Item = &Element> {
        self.content.iter().filter_map(|content| match content {
            Content::Element(element) => Some(element),
            Content::Text(_) => None,
        })
    }

    /// All the text inside this element, at any depth.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for content in &self.content {
            match content {
                Content::Text(piece) => text += piece,
                Content::Element(element) => text += &element.text(),
            }
        }
        text
    }
}

/// `document : Misc* doctypedecl? Misc* element Misc*`
pub fn parse(text: &str) -> Parsed<Element> {
    let cursor = &mut Cursor::new(text);
    if let Some(index) = text.find(|c| !is_allowed(c)) {
        cursor.advance(index);
        return cursor.unexpected("text");
    }
    misc(cursor)?;
    doctype(cursor)?;
    misc(cursor)?;
    let root = element(cursor, 1)?;
    misc(cursor)?;
    match cursor.peek() {
        None => Ok(root),
        Some(_) => cursor.unexpected("the end of the file"),
    }
}

/// `Misc* : ( Comment | PI | S )*`
fn misc(cursor: &mut Cursor) -> Parsed<()> {
    while spaces(cursor) || comment_or_instruction(cursor)? {}
    Ok(())
}

/// `Comment : '<!--' ... '-->'` with no `--` inside, or `PI : '<?' ... '?>'`
fn comment_or_instruction(cursor: &mut Cursor) -> Parsed<bool> {
    let at = cursor.at;
    match cursor.between("<!--", "-->")? {
        Some(text) if text.contains("--") || text.ends_with('-') => {
            at.error("a comment cannot contain `--`")
        }
        Some(_) => Ok(true),
        None => Ok(cursor.between("<?", "?>")?.is_some()),
    }
}

/// `doctypedecl : '<!DOCTYPE' ... '>'`, in which strings and comments may hide a `>`
fn doctype(cursor: &mut Cursor) -> Parsed<()> {
    let at = cursor.at;
    let mut open = usize::from(cursor.eat("<!DOCTYPE"));
    while open > 0 {
        cursor.take_while(|c| !matches!(c, '<' | '>' | '"' | '\''));
        if comment_or_instruction(cursor)?
            || cursor.between("\"", "\"")?.is_some()
            || cursor.between("'", "'")?.is_some()
        {
            continue;
        } else if cursor.eat("<") {
            open += 1;
        } else if cursor.eat(">") {
            open -= 1;
        } else {
            return at.error("this `<!DOCTYPE` is never closed by `>`");
        }
    }
    Ok(())
}

/// `element : '<' Name Attribute* ( '/>' | '>' content '</' Name S? '>' )`
fn element(cursor: &mut Cursor, depth: usize) -> Parsed<Element> {
    let at = cursor.at;
    at.check_depth(depth)?;
    cursor.expect("<")?;
    let tag = name(cursor)?;
    let mut element = Element {
        name: tag.to_string(),
        at,
        attributes: attributes(cursor)?,
        content: Vec::new(),
    };
    if cursor.eat("/>") {
        return Ok(element);
    }
    cursor.expect(">")?;
    element.content = content(cursor, depth)?;
    let end = cursor.at;
    if !cursor.eat("</") {
        return at.error(format!("this `<{tag}>` is never closed"));
    }
    let (closing, line) = (name(cursor)?, at.line);
    if closing != tag {
        return end.error(format!(
            "expected `</{tag}>` to close line {line}, found `</{closing}>`"
        ));
    }
    spaces(cursor);
    cursor.expect(">")?;
    Ok(element)
}

/// `Attribute* : ( S Name S? '=' S? AttValue )* S?`
fn attributes(cursor: &mut Cursor) -> Parsed<BTreeMap<String, String>> {
    let mut attributes = BTreeMap::new();
    while spaces(cursor) && cursor.peek().is_some_and(starts_name) {
        let (at, key) = (cursor.at, name(cursor)?);
        spaces(cursor);
        cursor.expect("=")?;
        spaces(cursor);
        if attributes
            .insert(key.to_string(), attribute_value(cursor)?)
            .is_some()
        {
            return at.error(format!("the attribute `{key}` is given twice"));
        }
    }
    Ok(attributes)
}

/// `AttValue : '"' ( [^<&"] | Reference )* '"'`, or the same in single quotes
fn attribute_value(cursor: &mut Cursor) -> Parsed<String> {
    let Some(quote) = ["\"", "'"].into_iter().find(|quote| cursor.eat(quote)) else {
        return cursor.unexpected("a value in straight quotes");
    };
    let mut value = String::new();
    loop {
        value += cursor.take_while(|c| c != '<' && c != '&' && !quote.contains(c));
        if cursor.peek() != Some('&') {
            return cursor.expect(quote).map(|()| value);
        }
        value.push(reference(cursor)?);
    }
}

/// `content : ( CharData | Reference | CDSect | Comment | PI | element )*`
fn content(cursor: &mut Cursor, depth: usize) -> Parsed<Vec<Content>> {
    let mut content = Vec::new();
    let mut text = String::new();
    loop {
        text += cursor.take_while(|c| c != '<' && c != '&');
        if cursor.peek() == Some('&') {
            text.push(reference(cursor)?);
        } else if let Some(raw) = cursor.between("<![CDATA[", "]]>")? {
            text += raw;
        } else if !comment_or_instruction(cursor)? {
            if !text.is_empty() {
                content.push(Content::Text(std::mem::take(&mut text)));
            }
            if cursor.rest.is_empty() || cursor.rest.starts_with("</") {
                return Ok(content);
            }
            content.push(Content::Element(element(cursor, depth + 1)?));
        }
    }
}

/// `Reference : '&' Name ';' | '&#' digit+ ';' | '&#x' hex+ ';'`
fn reference(cursor: &mut Cursor) -> Parsed<char> {
    let at = cursor.at;
    cursor.expect("&")?;
    let name = cursor.take_while(|c| c.is_alphanumeric() || c == '#');
    if !cursor.eat(";") {
        return at.error("write `&` as `&amp;`");
    }
    let number = |prefix, radix| u32::from_str_radix(name.strip_prefix(prefix)?, radix).ok();
    let character = match name {
        "lt" => Some('<'),
        "gt" => Some('>'),
        "amp" => Some('&'),
        "apos" => Some('\''),
        "quot" => Some('"'),
        _ => number("#x", 16)
            .or(number("#", 10))
            .and_then(char::from_u32),
    };
    match character {
        Some(character) if is_allowed(character) => Ok(character),
        _ => at.error(format!("`&{name:.40};` is not one of XML's own references")),
    }
}

/// `Name : NameStartChar NameChar*`
fn name<'a>(cursor: &mut Cursor<'a>) -> Parsed<&'a str> {
    if !cursor.peek().is_some_and(starts_name) {
        return cursor.unexpected("a tag's name (in text, write `<` as `&lt;`)");
    }
    Ok(cursor.take_while(|c| starts_name(c) || c.is_numeric() || c == '-' || c == '.'))
}

/// `S? : white space`, and whether there was any
fn spaces(cursor: &mut Cursor) -> bool {
    !cursor.take_while(char::is_whitespace).is_empty()
}

/// `NameStartChar : letter | '_' | ':'`
fn starts_name(c: char) -> bool {
    c.is_alphabetic() || c == '_' || c == ':'
}

/// `Char : any character but most of the controls`
fn is_allowed(c: char) -> bool {
    matches!(c, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..)
}
