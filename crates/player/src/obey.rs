//! Carries out a command that applies.

use machine::{Media, Tape};
use othello::Move;
use referee::Phase;

use crate::action::{Action, Errand, Navigation, Page, Purpose};
use crate::command::Command;
use crate::desk::Desk;
use crate::host::{Request, Shelf};
use crate::keypad::{ScreenKeypad, key_of};
use crate::names::{stem_for, title_of};
use crate::overlays::Overlays;
use crate::review::{Hint, Replay};
use crate::scene::Tuning;
use crate::session::Session;
use crate::settings::{Change, Settings, VOLUME_STEP};
use crate::{keying, view};

/// Does it, or gives the action that does.
pub fn obey(
    command: Command,
    session: &mut Session,
    desk: &mut Desk,
    overlays: &mut Overlays,
    settings: &Settings,
) -> Option<Action> {
    match command {
        Command::Menu | Command::Help if overlays.menu().is_some() => {
            return Some(Navigation::Close.into());
        }
        Command::Menu | Command::Review if overlays.review.is_some() => overlays.review = None,
        Command::Menu if desk.progress().is_some() => return Some(Errand::Cancel.into()),
        Command::Menu => return Some(Page::Main.into()),
        Command::Help => return Some(Page::Help.into()),
        Command::Open if desk.host.disk().is_some() => return Some(Page::Folder(None).into()),
        Command::Open => return Some(Action::Ask(Request::PickFile)),
        Command::Quit => return Some(Action::Ask(Request::Quit)),
        Command::Keypad => {
            overlays.keypad = overlays
                .keypad
                .is_none()
                .then(|| ScreenKeypad::new(session.legends, false));
        }
        Command::Panels => overlays.is_bare ^= true,
        Command::Pause => overlays.is_paused ^= true,
        Command::FastForward | Command::Rewind => {}
        Command::Louder => {
            return Some(set_volume(
                (settings.play.volume + VOLUME_STEP).min(100),
                desk,
            ));
        }
        Command::Quieter => {
            return Some(set_volume(
                settings.play.volume.saturating_sub(VOLUME_STEP),
                desk,
            ));
        }
        Command::Referee => {
            let is_on = !settings.play.referee;
            desk.messages
                .note(if is_on { "Referee on" } else { "Referee off" });
            return Some(Action::Change(Change::Referee(is_on)));
        }
        Command::FullScreen => {
            return Some(Action::Change(Change::FullScreen(
                !settings.window.full_screen,
            )));
        }
        Command::Hint => {
            let game = session
                .othello()?
                .turn()
                .filter(|_| overlays.hint.is_none());
            overlays.hint = game.map(|game| Hint::new(game, &mut *desk.host));
            desk.messages.end_notes();
        }
        Command::Pass => return Some(Action::Play(Move::Pass)),
        Command::TakeBack => session.take_back(),
        Command::Redo => session.redo(),
        Command::Review => {
            let record = session.companion.as_ref()?.finished()?.clone();
            overlays.review = Some(Replay::new(record, &mut *desk.host));
            desk.messages.end_notes();
        }
        Command::CopyMoves => {
            let moves = othello::write_transcript(session.transcript()?.moves());
            return Some(Action::Ask(Request::Copy(moves)));
        }
        Command::NewGame if session.phase() == Phase::GameOver => return Some(Action::PlayAgain),
        Command::NewGame => {
            let tape = session.othello().and(session.machine.deck().tape());
            let tape = tape.cloned().unwrap_or_else(Tape::tribute);
            return Some(Errand::Take(Media::Tape(tape), Purpose::Start).into());
        }
        Command::SaveState => desk.save_state(session),
        Command::LoadState => return Some(Errand::LoadLastState.into()),
        Command::Reset => return Some(Errand::Reset.into()),
        Command::PlayTape if session.machine.deck().is_playing() => session.machine.stop_tape(),
        Command::PlayTape => session.machine.play_tape(),
        Command::RewindTape => session.machine.rewind_tape(),
        Command::SaveProgram => keying::save_program(session),
        Command::BasicHalt => keying::halt(session),
        Command::BasicPause => session.machine.queue_key(key_of(basic::PAUSE)),
        Command::Screenshot => {
            let tuning = Tuning::new(settings.window.picture, session.machine.dialect().is_some());
            let png = view::screenshot(session.machine.picture(), tuning);
            desk.save(
                Shelf::Screenshots,
                (&stem_for(&title_of(&session.machine)), "png"),
                &png,
            );
        }
    }
    None
}

fn set_volume(volume: u32, desk: &mut Desk) -> Action {
    desk.messages.note(format_args!("Volume {volume}"));
    Action::Change(Change::Volume(volume))
}
