//! A page of the menu that is open: its rows, and the one that is selected.

use std::ops::Range;
use std::rc::Rc;

use astrocade::Switches;

use crate::action::{Action, Page};

/// What a page shows.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct PageText {
    pub title: String,
    /// Paragraphs above the rows.
    pub text: Vec<String>,
    pub rows: Vec<MenuRow>,
}

#[derive(Clone, Default, PartialEq, Eq)]
pub struct MenuRow {
    pub label: String,
    /// Shown at the right, or below the label beside a thumbnail.
    pub detail: String,
    pub thumbnail: Option<Rc<[u8]>>,
}

/// A row, and what it does.
#[derive(Clone)]
pub struct Entry {
    pub row: MenuRow,
    pub action: Action,
    /// What left and right do, for a row that holds a quantity.
    pub sideways: Option<[Action; 2]>,
}

impl Entry {
    pub fn new(
        label: impl Into<String>,
        detail: impl Into<String>,
        action: impl Into<Action>,
    ) -> Self {
        Self {
            row: MenuRow {
                label: label.into(),
                detail: detail.into(),
                thumbnail: None,
            },
            action: action.into(),
            sideways: None,
        }
    }

    /// A row that leads to another page.
    pub fn more(label: impl Into<String>, action: impl Into<Action>) -> Self {
        Self::new(label, "›", action)
    }
}

/// All that a page offers.
#[derive(Default)]
pub struct PageContents {
    pub title: String,
    pub text: Vec<String>,
    pub entries: Vec<Entry>,
}

impl PageContents {
    pub fn new(title: impl Into<String>, entries: Vec<Entry>) -> Self {
        Self {
            title: title.into(),
            text: Vec::new(),
            entries,
        }
    }

    pub fn saying(mut self, paragraph: impl Into<String>) -> Self {
        self.text.push(paragraph.into());
        self
    }
}

pub struct Menu {
    pub page: Page,
    contents: PageContents,
    /// Only the rows that have these letters are offered.
    filter: String,
    sheet: Rc<PageText>,
    selected: usize,
    /// The rows that were drawn last.
    pub visible: Range<usize>,
}

impl Menu {
    pub fn new(page: Page, contents: PageContents) -> Self {
        let mut menu = Self {
            page,
            contents: PageContents::default(),
            filter: String::new(),
            sheet: Rc::default(),
            selected: 0,
            visible: 0..0,
        };
        menu.fill(contents);
        menu
    }

    /// Brings the page up to date, and leaves the selection where it is.
    pub fn fill(&mut self, contents: PageContents) {
        self.contents = contents;
        self.lay_out();
    }

    fn lay_out(&mut self) {
        let PageContents { title, text, .. } = &self.contents;
        let title = match self.filter.as_str() {
            "" => title.clone(),
            filter => format!("{title}: {filter}_"),
        };
        let rows = self.entries().map(|entry| entry.row.clone()).collect();
        self.sheet = Rc::new(PageText {
            title,
            text: text.clone(),
            rows,
        });
        self.select(self.selected);
    }

    fn entries(&self) -> impl Iterator<Item = &Entry> {
        let entries = self.contents.entries.iter();
        entries.filter(|entry| entry.row.label.to_lowercase().contains(&self.filter))
    }

    pub fn sheet(&self) -> &Rc<PageText> {
        &self.sheet
    }

    pub fn selected(&self) -> usize {
        self.selected
    }

    pub fn select(&mut self, row: usize) {
        self.selected = row.min(self.sheet.rows.len().saturating_sub(1));
    }

    /// What the selected row does.
    pub fn action(&self) -> Option<Action> {
        Some(self.entries().nth(self.selected)?.action.clone())
    }

    /// Up and down go round; left and right change a quantity, or else leap through a long list.
    pub fn steer(&mut self, direction: Switches) -> Option<Action> {
        let rows = self.sheet.rows.len().max(1);
        let sideways = self.entries().nth(self.selected)?.sideways.clone();
        let leap = if self.visible.len() < rows {
            self.visible.len()
        } else {
            0
        };
        match (direction, sideways) {
            (Switches::UP, _) => self.selected = (self.selected + rows - 1) % rows,
            (Switches::DOWN, _) => self.selected = (self.selected + 1) % rows,
            (Switches::LEFT, Some([less, _])) => return Some(less),
            (Switches::RIGHT, Some([_, more])) => return Some(more),
            (Switches::LEFT, None) => self.select(self.selected.saturating_sub(leap)),
            (Switches::RIGHT, None) => self.select(self.selected + leap),
            _ => {}
        }
        None
    }

    /// Moves the list by so many rows. The selection stays in sight.
    pub fn scroll(&mut self, rows: i32) {
        let length = self.visible.len().max(1);
        let first = self.visible.start.saturating_add_signed(rows as isize);
        let first = first.min(self.sheet.rows.len().saturating_sub(length));
        self.visible = first..first + length;
        self.select(self.selected.clamp(first, first + length - 1));
    }

    /// Whether a typed character goes to the filter. A space at first is the trigger.
    pub fn takes(&self, character: char) -> bool {
        matches!(self.page, Page::Folder(_))
            && match character {
                '\u{8}' | ' ' => !self.filter.is_empty(),
                other => !other.is_control(),
            }
    }

    pub fn type_letter(&mut self, character: char) {
        match character {
            '\u{8}' => drop(self.filter.pop()),
            letter => self.filter.extend(letter.to_lowercase()),
        }
        self.selected = 0;
        self.lay_out();
    }
}
