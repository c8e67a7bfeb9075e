//! Starts games of the companion's: new ones, from a position, and out of a file.

use machine::{Media, Tape};
use tape::Item;

use super::{Ui, pages};
use crate::input::Command;
use crate::library::short_name;
use crate::othello::{GameReview, Plan, Recorded};
use crate::scene::{Cell, ReviewButton};
use crate::session::Companion;

impl Ui {
    /// Starts another game as a new entry: with the program that is playing, or else with ours.
    pub(super) fn new_game(&mut self, plan: Plan, name: Option<&str>) {
        let (companion, machine) = (&self.session.companion, self.machine());
        let playing = Some(companion).filter(|it| it.is_present());
        let tape = playing.and_then(|it| it.tape(machine)).cloned();
        let title = match (&tape, playing) {
            (Some(tape), _) => short_name(tape.name()),
            (None, Some(_)) => self.autosave.label.name.clone(),
            (None, None) => short_name(Tape::tribute().name()),
        };
        let load = || self.machine_for(Media::Tape(tape.unwrap_or_else(Tape::tribute)));
        match playing
            .and_then(|it| it.new_game(machine))
            .map_or_else(load, Ok)
        {
            Ok(machine) => {
                let label = self.new_label(name.unwrap_or(&title));
                self.start_entry(machine, label, Some("New game"));
                self.session.companion.plan(plan);
            }
            Err(error) => self.messages.warn_of_error(&error),
        }
    }

    /// Plays the games of a file again, asking which if it has several. Says whether it is such a file.
    pub(super) fn open_games(&mut self, items: &[Item]) -> bool {
        let [item] = items else { return false };
        let Some((mut games, trouble)) = Recorded::all_in(item) else {
            return false;
        };
        let name = short_name(item.name());
        if games.len() > 1 {
            self.show(pages::recorded_games(name.clone(), games));
        } else if let Some(game) = games.pop() {
            self.replay(&game, &name);
        }
        if let Some(trouble) = trouble {
            self.messages.warn(format_args!("{name}: {trouble}"));
        }
        true
    }

    pub(super) fn replay(&mut self, game: &Recorded, name: &str) {
        self.new_game(game.plan.clone(), Some(name));
        self.messages.note(if game.is_mirrored {
            "Here White begins, so the game's colours are changed and its board is mirrored"
        } else {
            "Playing the game's moves"
        });
    }

    /// Call at each tick: lets our opponents move, and reviews a game that has been played again.
    pub(super) fn follow_game(&mut self) {
        let session = &mut self.session;
        self.thinker.tick(
            &mut session.companion,
            &mut session.machine,
            &mut *self.host,
        );
        if session.companion.take_replayed() {
            self.overlays.review = GameReview::new(&session.companion, &mut *self.host);
        }
    }

    /// Opens the review, if it is not open, at the position after so many moves.
    pub(super) fn review_at(&mut self, moves: usize) {
        if self.overlays.review.is_none() {
            self.command(Command::Review);
        }
        self.overlays
            .review
            .iter_mut()
            .for_each(|review| review.go_to(moves));
    }

    pub(super) fn press_in_review(&mut self, button: ReviewButton) {
        let Some(review) = &mut self.overlays.review else {
            return;
        };
        match button {
            ReviewButton::Mistakes => review.toggle_mistakes(),
            ReviewButton::Retry => review.toggle_retry(&mut *self.host),
            ReviewButton::PlayFromHere => {
                let Some((machine, companion)) = self
                    .session
                    .companion
                    .play_from(review.at(), &self.session.machine)
                else {
                    return;
                };
                let label = self.new_label(&self.autosave.label.name);
                self.start_entry(machine, label, Some("Playing from there"));
                self.session.companion = companion;
                self.note_work(0);
            }
        }
    }

    /// Plays a cell, or tries it in a review.
    pub(super) fn play(&mut self, cell: Cell) {
        if let Some(review) = &mut self.overlays.review {
            return review.try_cell(Some(cell));
        }
        self.explain_move(Some(cell));
        self.session.companion.play(Some(cell));
    }

    /// Says why a disc cannot go on a cell, or else on the cursor's, if it cannot.
    pub(super) fn explain_move(&mut self, cell: Option<Cell>) {
        if let Some(reason) = self.session.companion.why_illegal(cell) {
            self.messages.note(reason);
        }
    }
}
