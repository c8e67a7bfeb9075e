//! A scene in words, for a screen reader.

use crate::scene::{Panel, Scene};

/// What is around the picture. Each part is empty when there is nothing to say.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Narration {
    /// Whose turn it is, the score, and the message.
    pub status: String,
    /// That the user's work is in storage.
    pub saved: &'static str,
    /// The moves of the game.
    pub moves: String,
    /// The open menu: its title, its selected row, its text and all its rows, a line each.
    pub menu: String,
}

impl Narration {
    pub(crate) fn of(scene: &Scene) -> Self {
        let (mut status, mut moves, mut menu) = (Vec::new(), Vec::new(), Vec::new());
        match &scene.panel {
            Some(Panel::Game(panel)) => {
                status.push(panel.status.clone());
                status.extend(panel.scores.map(|[(white, ours), (black, theirs)]| {
                    format!("{white} {ours}, {black} {theirs}")
                }));
                moves.extend(panel.moves.iter().flatten().cloned());
            }
            Some(Panel::Review(panel)) => {
                status.extend([panel.heading.clone(), panel.verdict.clone()]);
            }
            Some(Panel::Keypad(keypad)) => {
                menu.push(format!("Keypad\nSelected: {}", keypad.selected_name()));
            }
            _ => {}
        }
        status.extend(scene.line.iter().map(|line| line.text.clone()));
        status.extend(scene.badge.map(str::to_owned));
        status.retain(|part| !part.is_empty());
        if let Some(view) = &scene.menu {
            let rows = view.page.rows.iter().map(|row| {
                let words = format!("{} {}", row.label, row.detail);
                words.trim_end_matches([' ', '›']).to_owned()
            });
            menu = vec![view.page.title.clone()];
            menu.extend(
                rows.clone()
                    .nth(view.selected)
                    .map(|row| format!("Selected: {row}")),
            );
            menu.extend(
                view.page
                    .text
                    .iter()
                    .chain(&view.page.field)
                    .cloned()
                    .chain(rows),
            );
        }
        Self {
            status: status.join(". ").replace("?.", "?").replace("….", "…"),
            saved: if scene.is_saved { "Saved" } else { "" },
            moves: moves.join(" "),
            menu: menu.join("\n"),
        }
    }
}
