//! The menu: a list of items, some of which have a value to step through.

use crate::race::rules::Press;
use crate::race::terminal::Key;

/// A line of the menu.
#[derive(Clone, Copy, PartialEq)]
pub enum Item {
    Resume,
    Race,
    /// The ship in this seat.
    Ship(usize),
    Arena,
    Sound,
    Exit,
}

/// An open menu.
pub struct Menu {
    items: Vec<Item>,
    selected: usize,
}

impl Menu {
    /// A menu for the ships in these seats, which offers to resume only a race that is under way.
    pub fn new(seats: &[usize], can_resume: bool) -> Menu {
        let mut items = vec![Item::Race, Item::Arena, Item::Sound, Item::Exit];
        items.splice(1..1, seats.iter().map(|&seat| Item::Ship(seat)));
        items.splice(0..0, can_resume.then_some(Item::Resume));
        Menu { items, selected: 0 }
    }

    /// Stops offering to resume a race that is gone, and keeps the same item selected.
    pub fn forget_resume(&mut self) {
        if self.items[0] == Item::Resume {
            self.items.remove(0);
            self.selected = self.selected.saturating_sub(1);
        }
    }

    /// Takes a key. Returns the item that it acts on, and 1 or -1 for the way to step its value.
    pub fn press(&mut self, key: Key) -> Option<(Item, isize)> {
        let item = self.items[self.selected];
        let has_value = matches!(item, Item::Ship(_) | Item::Arena | Item::Sound);
        match key {
            Key::Steer(_, Press::Faster) => {
                self.selected = step(self.selected, -1, self.items.len())
            }
            Key::Steer(_, Press::Slower) => {
                self.selected = step(self.selected, 1, self.items.len())
            }
            Key::Steer(_, Press::Left) if has_value => return Some((item, -1)),
            Key::Steer(_, Press::Right) if has_value => return Some((item, 1)),
            Key::Enter => return Some((item, 1)),
            _ => {}
        }
        None
    }

    /// The menu's lines; `name_of` gives the current ship or arena.
    pub fn lines<'a>(&self, muted: bool, name_of: impl Fn(Item) -> &'a str) -> Vec<String> {
        let line = |(index, &item): (usize, &Item)| {
            let text = match item {
                Item::Resume => "Resume".to_string(),
                Item::Race => "Start a new race".to_string(),
                Item::Ship(seat) => format!("P{} ship  < {} >", seat + 1, name_of(item)),
                Item::Arena => format!("Arena    < {} >", name_of(item)),
                Item::Sound => format!("Sound    < {} >", if muted { "off" } else { "on" }),
                Item::Exit => "Exit".to_string(),
            };
            format!(
                "{} {text:22}",
                if index == self.selected { ">" } else { " " }
            )
        };
        self.items.iter().enumerate().map(line).collect()
    }
}

/// The next or previous of `count` choices, going round at the ends.
pub fn step(index: usize, by: isize, count: usize) -> usize {
    (index as isize + by).rem_euclid(count as isize) as usize
}
