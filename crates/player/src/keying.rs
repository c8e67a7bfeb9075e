//! Presses the console's keys for the user.

use machine::Machine;

use crate::action::Keying;
use crate::keypad::{Legends, key_of};
use crate::messages::Messages;
use crate::session::Session;

/// Several times BASIC's memory.
const LONGEST_PASTE: usize = 20_000;

pub fn perform(keying: Keying, session: &mut Session, messages: &mut Messages) {
    session.touch();
    let Session {
        machine,
        keyboard,
        legends,
        ..
    } = session;
    match keying {
        Keying::SwitchLegends => *legends = legends.other(),
        Keying::Paste(_) if *legends != Legends::Basic => messages.note("Pasting needs BASIC"),
        // Keys would land in the middle of the tape's lines.
        _ if machine.is_loading() => {
            messages.note("The keypad is in use until the tape has loaded");
        }
        Keying::Character(character) => keyboard.type_character(character, machine),
        Keying::Recall(is_older) => keyboard.recall(is_older, machine),
        Keying::Answer(players) if !machine.is_typing() => {
            machine.queue_codes(&[b'0' + players, basic::GO]);
        }
        Keying::Answer(_) => {}
        Keying::Press(key) => {
            keyboard.forget_line();
            machine.queue_key(key);
        }
        Keying::Paste(text) => {
            keyboard.forget_line();
            paste(&text, machine, messages);
        }
    }
}

fn paste(text: &str, machine: &mut Machine, messages: &mut Messages) {
    let too_long = "Not pasted: the text is far more than BASIC holds";
    if text.len() > 10 * LONGEST_PASTE {
        return messages.warn(too_long);
    }
    match basic::typed(text) {
        Ok(codes) if codes.is_empty() => messages.note("There is no text to paste"),
        Ok(codes) if codes.len() > LONGEST_PASTE => messages.warn(too_long),
        Ok(codes) => machine.queue_codes(&codes),
        Err(cause) => messages.warn(format_args!("Not pasted: {cause}")),
    }
}

/// Stops a running program, and whatever was being typed.
pub fn halt(session: &mut Session) {
    session.machine.cancel_typing();
    session.machine.queue_key(key_of(basic::HALT));
    session.keyboard.forget_line();
}

/// Types the command that writes the program to tape.
pub fn save_program(session: &mut Session) {
    let command = if session.machine.dialect() == Some(basic::Dialect::Astro) {
        "\n:PRINT\n"
    } else {
        "\n:PRINT;LIST;:RETURN\n"
    };
    session.keyboard.forget_line();
    session
        .machine
        .queue_codes(&basic::typed(command).expect("the keypad has these"));
    if !session.is_authentic {
        session.saving.hurry();
    }
}
