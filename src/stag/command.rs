//! Finds the built-ins, trigger phrases and entities among a command's words. The rest is decoration.

use std::collections::HashMap;
use std::ops::Range;

use super::built_in::{BuiltIn, RESERVED};
use super::world::EntityId;

/// The most words in a trigger or a name.
pub const MAX_PHRASE_WORDS: usize = 16;

/// Puts text in lower case with one space between words. Punctuation separates words.
pub fn normalise(text: &str) -> String {
    let mut words = String::with_capacity(text.len());
    for word in text
        .to_lowercase()
        .split(|c: char| !c.is_alphanumeric() && c != '_')
    {
        if !words.is_empty() && !word.is_empty() {
            words.push(' ');
        }
        words.push_str(word);
    }
    words
}

/// Whether a normalised name or trigger has enough words to be typed, and not too many.
pub fn is_usable(phrase: &str) -> bool {
    (1..=MAX_PHRASE_WORDS).contains(&phrase.split_terminator(' ').count())
}

/// A stretch of a command that means something.
pub struct Phrase<'a> {
    pub text: &'a str,
    /// Its bytes in the command.
    span: Range<usize>,
}

impl Phrase<'_> {
    /// Whether another phrase lies inside this one, or is the same.
    pub fn covers(&self, other: &Phrase) -> bool {
        self.span.start <= other.span.start && other.span.end <= self.span.end
    }
}

/// What a command mentions.
#[derive(Default)]
pub struct Command<'a> {
    pub built_ins: Vec<(BuiltIn, Phrase<'a>)>,
    /// From left to right, and the longest first where one lies inside another.
    pub triggers: Vec<Phrase<'a>>,
    /// Each once.
    pub entities: Vec<EntityId>,
    pub decoration: Vec<&'a str>,
}

/// What a phrase means; nothing, if it is only the start of a longer one.
#[derive(Default)]
struct Meaning {
    built_in: Option<BuiltIn>,
    entity: Option<EntityId>,
    is_trigger: bool,
    /// Whether a longer phrase starts with this one.
    continues: bool,
}

/// Every phrase that a world understands, normalised.
pub struct Vocabulary(HashMap<String, Meaning>);

impl Vocabulary {
    /// A vocabulary of the reserved words alone.
    pub fn new() -> Vocabulary {
        let mut vocabulary = Vocabulary(HashMap::new());
        for (word, built_in) in RESERVED {
            vocabulary.learn(word).built_in = Some(built_in);
        }
        vocabulary
    }

    /// Learns an entity's name.
    pub fn add_entity(&mut self, name: &str, entity: EntityId) {
        self.learn(name).entity = Some(entity);
    }

    /// Learns a trigger phrase.
    pub fn add_trigger(&mut self, phrase: &str) {
        self.learn(phrase).is_trigger = true;
    }

    /// The entity with this name.
    pub fn entity(&self, name: &str) -> Option<EntityId> {
        self.0.get(name)?.entity
    }

    /// Reads a normalised command. The cost depends on its length, not on the size of the world.
    pub fn read<'a>(&self, text: &'a str) -> Command<'a> {
        let mut command = Command::default();
        let mut start = 0;
        // A name such as "health-potion" hides the words inside it.
        let mut name_ends = 0;
        for word in text.split_terminator(' ') {
            if start >= name_ends {
                name_ends = self.read_at(text, start, &mut command);
            }
            let in_trigger = command.triggers.last().is_some_and(|t| t.span.end > start);
            if start >= name_ends && !in_trigger {
                command.decoration.push(word);
            }
            start += word.len() + 1;
        }
        command
            .triggers
            .sort_by_key(|t| (t.span.start, usize::MAX - t.span.end));
        command.entities.sort();
        command.entities.dedup();
        command
    }

    /// Notes the phrases that begin at one word, and returns where its name or built-in ends, if any.
    fn read_at<'a>(&self, text: &'a str, start: usize, command: &mut Command<'a>) -> usize {
        let mut longest = None;
        let mut end = start;
        for word in text[start..].split(' ') {
            end += word.len();
            let phrase = || Phrase {
                text: &text[start..end],
                span: start..end,
            };
            let Some(meaning) = self.0.get(&text[start..end]) else {
                break;
            };
            if meaning.is_trigger {
                command.triggers.push(phrase());
            }
            if meaning.entity.is_some() || meaning.built_in.is_some() {
                longest = Some((meaning, phrase()));
            }
            if !meaning.continues {
                break;
            }
            end += 1;
        }
        let Some((meaning, phrase)) = longest else {
            return start;
        };
        let end = phrase.span.end;
        command.entities.extend(meaning.entity);
        command
            .built_ins
            .extend(meaning.built_in.map(|b| (b, phrase)));
        end
    }

    /// The entry for a phrase, after marking each of its beginnings.
    fn learn(&mut self, phrase: &str) -> &mut Meaning {
        for (space, _) in phrase.match_indices(' ') {
            self.0
                .entry(phrase[..space].to_string())
                .or_default()
                .continues = true;
        }
        self.0.entry(phrase.to_string()).or_default()
    }
}
