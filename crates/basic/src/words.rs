//! Every word of the language: what it is to the grammar, and a line of help.

use serde::Serialize;

use crate::codes::keywords;

/// A keyword, or a name that is typed letter by letter.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Word {
    /// Its spelling.
    pub name: &'static str,
    /// What follows it.
    pub usage: &'static str,
    /// What it does.
    pub help: &'static str,
    #[serde(skip)]
    pub(crate) role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// It begins a statement, or is a part of one.
    Statement,
    /// It can be read and set.
    Variable,
    /// It can only be set.
    Output,
    /// It can only be read, and takes so many values.
    Function(usize),
}

/// What BASIC says to a line that it cannot understand, cannot carry out, or has no room for.
pub const ERROR_WORDS: [&str; 3] = ["WHAT?", "HOW?", "SORRY"];

/// The names that AstroBASIC added. The list is a guess, made without its manual.
pub(crate) const LATER_NAMES: [&str; 12] = [
    "SM", "MO", "TA", "TB", "TC", "VA", "VB", "VC", "NM", "NV", "VR", "VF",
];

/// The words that are typed letter by letter.
pub(crate) fn names() -> impl Iterator<Item = &'static Word> {
    WORDS.iter().skip(keywords().count())
}

const fn word(name: &'static str, role: Role, usage: &'static str, help: &'static str) -> Word {
    Word {
        name,
        usage,
        help,
        role,
    }
}

/// The keywords, and then the names.
#[rustfmt::skip]
pub static WORDS: [Word; 35] = {
    use Role::{Function, Output, Statement, Variable};
    [
        word("LIST", Statement, " first,count", "Shows the program, or so many lines from one on."),
        word("CLEAR", Statement, "", "Blanks the screen."),
        word("RUN", Statement, "", "Starts at the lowest line. Variables keep their values."),
        word("NEXT", Statement, " v", "Adds the step to v, and goes round again unless v has passed the end."),
        word("LINE", Statement, " x,y,mode", "Draws from the end of the last line. Mode 0 only moves, 1 draws, 2 erases, 3 inverts."),
        word("IF", Statement, " value statement", "Skips the rest of the line if the value is 0. There is no THEN, and # means not equal."),
        word("GOTO", Statement, " line", "Goes on at that line."),
        word("GOSUB", Statement, " line", "Goes to that line, and comes back at RETURN."),
        word("RETURN", Statement, "", "Goes on after the latest GOSUB."),
        word("BOX", Statement, " x,y,width,height,mode", "Fills a box that is centred on x,y. Mode 1 draws, 2 erases, 3 inverts."),
        word("FOR", Statement, " v=first TO last STEP step", "Begins a loop, which runs at least once. STEP may be left out."),
        word("INPUT", Statement, " \"prompt\"v", "Waits for a number to be typed, and puts it in v."),
        word("PRINT", Statement, " \"text\",#width,value", "Shows text and numbers. A final comma holds the line."),
        word("STEP", Statement, " step", "In FOR, what NEXT adds. Without it, that is 1."),
        word("RND", Function(1), "(n)", "A random number from 1 to n."),
        word("TO", Statement, " last", "In FOR, where the loop ends."),
        word("ABS", Function(1), "(n)", "The number without its sign."),
        word("STOP", Statement, "", "Ends the program."),
        word("CALL", Statement, " address", "Runs machine code."),
        word("SZ", Function(0), "", "The free bytes, of 1800."),
        word("RM", Variable, "", "The remainder of the latest division."),
        word("PX", Function(2), "(x,y)", "1 if that pixel is foreground, else 0."),
        word("XY", Variable, "", "The end of the latest LINE, with y in the high byte."),
        word("CX", Variable, "", "The text cursor, from -80 at the left to 79."),
        word("CY", Variable, "", "The text cursor, from -44 at the bottom to 43."),
        word("BC", Variable, "", "The background's colour: hue×8 + brightness."),
        word("FC", Variable, "", "The foreground's colour: hue×8 + brightness."),
        word("NT", Variable, "", "The frames that a note lasts. 0 is silent and fastest."),
        word("MU", Output, "=code", "Sounds a character's note."),
        word("TV", Output, "=code", "Shows a character."),
        word("KP", Function(0), "", "Waits for a key, and gives its code."),
        word("JX", Function(1), "(player)", "The stick: -1 for left, 1 for right."),
        word("JY", Function(1), "(player)", "The stick: -1 for down, 1 for up."),
        word("TR", Function(1), "(player)", "1 while the trigger is pulled."),
        word("KN", Function(1), "(player)", "The knob, from -128 to 127 clockwise."),
    ]
};
