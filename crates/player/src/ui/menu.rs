//! A page of the menu: its rows with what each does, and the one that is selected.

use std::ops::Range;
use std::rc::Rc;

use astrocade::Switches;

use super::Ui;
use crate::input::Action;
use crate::library::LONGEST_NAME;
use crate::scene::{MenuView, PageText, RowKind, RowText};

pub type Handler = Rc<dyn Fn(&mut Ui)>;

pub struct Row {
    pub text: RowText,
    choose: Handler,
    /// What left and right do, for a row that holds a quantity.
    sideways: Option<[Handler; 2]>,
}

impl Row {
    /// A row that closes the menu and does something.
    pub fn new(label: impl Into<String>, handler: impl Fn(&mut Ui) + 'static) -> Self {
        Self::in_place(label, move |ui| {
            ui.overlays.close_menu();
            handler(ui);
        })
    }

    /// A row whose result shows in the menu, which stays open.
    pub fn in_place(label: impl Into<String>, handler: impl Fn(&mut Ui) + 'static) -> Self {
        Self {
            text: RowText {
                label: label.into(),
                detail: String::new(),
                thumbnail: None,
                kind: RowKind::Plain,
            },
            choose: Rc::new(handler),
            sideways: None,
        }
    }

    /// A row that leads to another page, which is kept up to date.
    pub fn more(label: impl Into<String>, page: impl Fn(&Ui) -> Page + Clone + 'static) -> Self {
        Self::in_place(label, move |ui| ui.show_live(page.clone())).detail("›")
    }

    pub fn detail(mut self, detail: impl Into<String>) -> Self {
        self.text.detail = detail.into();
        self
    }

    /// Shows it as a switch.
    pub fn switched(mut self, is_on: bool) -> Self {
        self.text.kind = RowKind::Switch(is_on);
        self.detail(if is_on { "on" } else { "off" })
    }

    /// Has left and right, and an arrow on each side of the detail, call a handler with -1 and 1.
    pub fn sideways(mut self, handler: impl Fn(&mut Ui, i32) + Copy + 'static) -> Self {
        self.text.kind = RowKind::Quantity;
        self.sideways =
            Some([-1, 1].map(|step| Rc::new(move |ui: &mut Ui| handler(ui, step)) as Handler));
        self
    }
}

/// What a page takes from the keyboard and the pad, besides steering.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Takes {
    #[default]
    Nothing,
    /// Letters, which narrow the list.
    Filter,
    /// Letters, which make a name.
    Text,
    /// A key or a button, which is to do this.
    Control(Action),
    /// A cartridge that is opened, which goes into the running console.
    Cartridge,
}

#[derive(Default)]
pub struct Page {
    pub title: String,
    /// Paragraphs above the rows.
    pub text: Vec<String>,
    pub rows: Vec<Row>,
    pub takes: Takes,
}

impl Page {
    pub fn new(title: impl Into<String>, rows: impl IntoIterator<Item = Row>) -> Self {
        let (title, rows) = (title.into(), rows.into_iter().collect());
        Self {
            title,
            rows,
            ..Self::default()
        }
    }

    pub fn saying(mut self, paragraph: impl Into<String>) -> Self {
        self.text.push(paragraph.into());
        self
    }
}

/// Makes a page afresh.
pub type Source = Rc<dyn Fn(&Ui) -> Page>;

/// A page that is open.
#[derive(Default)]
pub struct Menu {
    pub source: Option<Source>,
    page: Page,
    /// The letters that it has taken.
    typed: String,
    shown: Rc<PageText>,
    selected: usize,
    /// The rows that were drawn last.
    pub visible: Range<usize>,
}

impl Menu {
    /// Shows other contents, and leaves the selection where it is.
    pub fn fill(&mut self, page: Page) {
        self.page = page;
        self.lay_out();
    }

    fn lay_out(&mut self) {
        let (mut title, mut field) = (self.page.title.clone(), None);
        match self.page.takes {
            Takes::Text => field = Some(format!("{}_", self.typed)),
            _ if !self.typed.is_empty() => title = format!("{title}: {}_", self.typed),
            _ => {}
        }
        let rows = self.rows().map(|it| it.text.clone()).collect();
        self.shown = Rc::new(PageText {
            title,
            text: self.page.text.clone(),
            field,
            rows,
        });
        self.select(self.selected);
    }

    fn rows(&self) -> impl Iterator<Item = &Row> {
        let filter = (self.page.takes == Takes::Filter).then(|| self.typed.to_lowercase());
        let passes = move |row: &&Row| {
            filter
                .as_ref()
                .is_none_or(|it| row.text.label.to_lowercase().contains(it))
        };
        self.page.rows.iter().filter(passes)
    }

    pub fn view(&self) -> MenuView {
        MenuView {
            page: self.shown.clone(),
            selected: self.selected,
            first: self.visible.start,
        }
    }

    pub fn takes(&self) -> Takes {
        self.page.takes
    }

    pub fn select(&mut self, row: usize) {
        self.selected = row.min(self.shown.rows.len().saturating_sub(1));
    }

    /// What the selected row does.
    pub fn handler(&self) -> Option<Handler> {
        Some(self.rows().nth(self.selected)?.choose.clone())
    }

    /// Up and down go round; left and right change a quantity, or else leap through a long list.
    pub fn steer(&mut self, direction: Switches) -> Option<Handler> {
        let (rows, sideways) = (
            self.shown.rows.len(),
            self.rows().nth(self.selected)?.sideways.clone(),
        );
        let leap = self.visible.len() * usize::from(self.visible.len() < rows);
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
        let first = first.min(self.shown.rows.len().saturating_sub(length));
        self.visible = first..first + length;
        self.select(self.selected.clamp(first, first + length - 1));
    }

    /// Says whether it has taken a character. A space at first is the trigger.
    pub fn type_letter(&mut self, character: char) -> bool {
        match character {
            _ if !matches!(self.page.takes, Takes::Filter | Takes::Text) => return false,
            '\u{8}' | ' ' if self.typed.is_empty() && self.page.takes == Takes::Filter => {
                return false;
            }
            '\u{8}' => self.edit_text(|text| _ = text.pop()),
            letter if letter.is_control() => return false,
            letter => self.edit_text(|text| text.push(letter)),
        };
        self.selected = 0;
        true
    }

    /// Changes the letters that it has taken, and gives them.
    pub fn edit_text(&mut self, edit: impl FnOnce(&mut String)) -> String {
        edit(&mut self.typed);
        self.typed = basic::printable(&self.typed)
            .chars()
            .take(LONGEST_NAME)
            .collect();
        self.lay_out();
        self.typed.clone()
    }
}
