//! One line of a script.

use std::path::{Path, PathBuf};

use astrocade::FRAME_HZ;
use debugger::Symbols;
use machine::{KEY_FRAMES, Setup, Tape};

use super::picture::Expected;
use super::step::{GameStep, Step};
use super::words::{Words, constant, expected};

/// How long a step waits for something unless it is told: ten minutes.
const MOST_FRAMES: u32 = (600.0 * FRAME_HZ) as u32;

const ADDRESS: &str = "an address or a label";

#[rustfmt::skip]
pub(super) const STEPS: [&str; 29] = [
    "open", "expect-listing", "players", "move", "expect-refused", "expect-legal", "expect-reply",
    "expect-score", "expect-board", "expect-game-over", "wait", "wait-text", "wait-picture",
    "run-to", "expect-text", "expect-no-text", "expect-bytes", "expect-picture", "expect-crash",
    "type", "key", "joy", "hold", "knob", "tape", "cart", "reset", "screenshot", "save-state",
];

/// What the names in a script stand for.
pub struct Terms<'a> {
    /// Its labels.
    pub symbols: &'a Symbols,
    /// Its own folder, from which `open`, `expect-listing`, `wait-picture` and `cart insert` find
    /// their files.
    pub folder: &'a Path,
    /// The folder from which all other steps find theirs.
    pub working_folder: &'a Path,
}

impl<'a> Terms<'a> {
    /// These labels, and all files from the current folder.
    pub fn new(symbols: &'a Symbols) -> Self {
        Self {
            symbols,
            folder: Path::new(""),
            working_folder: Path::new(""),
        }
    }
}

fn within(folder: &Path, name: PathBuf) -> PathBuf {
    if [Tape::SIDE_A_NAME, Setup::NO_FILE]
        .iter()
        .any(|it| name == Path::new(it))
    {
        name
    } else {
        folder.join(name)
    }
}

/// The step on a line, if it has one, or what is wrong with it.
pub(super) fn step(line: &str, terms: &Terms) -> Result<Option<Step>, String> {
    let mut words = Words(line);
    if words.is_at_end() {
        return Ok(None);
    }
    let name = words.word("a step")?.to_lowercase();
    let step = match game_step(&name, &mut words)? {
        Some(step) => Step::Game(step),
        None => console_step(&name, &mut words, terms)?,
    };
    if words.is_at_end() {
        Ok(Some(step))
    } else {
        Err(expected("the end of the line", words.0.trim()))
    }
}

fn game_step(name: &str, words: &mut Words) -> Result<Option<GameStep>, String> {
    Ok(Some(match name {
        "players" => match words.word("1 or 2")? {
            "1" => GameStep::Players(1),
            "2" => GameStep::Players(2),
            other => return Err(expected("1 or 2", other)),
        },
        "move" => GameStep::Move(words.moves()?),
        "expect-refused" => GameStep::ExpectRefused(words.square()?),
        "expect-legal" => GameStep::ExpectLegal(words.squares()?),
        "expect-reply" => GameStep::ExpectReply(words.one_move()?),
        "expect-score" => GameStep::ExpectScore([
            words.number("White's score")?,
            words.number("Black's score")?,
        ]),
        "expect-board" => GameStep::ExpectBoard(words.board()?),
        "expect-game-over" => GameStep::ExpectGameOver,
        _ => return Ok(None),
    }))
}

fn console_step(name: &str, words: &mut Words, terms: &Terms) -> Result<Step, String> {
    let symbols = terms.symbols;
    let beside_script = |name| within(terms.folder, name);
    let at_hand = |name| within(terms.working_folder, name);
    Ok(match name {
        "open" => {
            let (name, program) = words.file_and_program()?;
            Step::Open(beside_script(name), program)
        }
        "wait" => Step::Wait(words.frames()?),
        "wait-text" => Step::WaitText(words.phrase()?, words.frames_or(MOST_FRAMES)?),
        "wait-picture" => {
            let (name, frames) = words.file_and_frames(MOST_FRAMES)?;
            Step::WaitPicture(Expected::at(beside_script(name)), frames)
        }
        "run-to" => {
            let label = words.word(ADDRESS)?;
            Step::RunTo(
                label.to_owned(),
                constant(label, ADDRESS, symbols)?,
                words.frames_or(MOST_FRAMES)?,
            )
        }
        "expect-text" => Step::ExpectText(words.phrase()?),
        "expect-no-text" => Step::ExpectNoText(words.phrase()?),
        "expect-bytes" => Step::ExpectBytes(
            constant(words.word(ADDRESS)?, ADDRESS, symbols)?,
            words.bytes(symbols)?,
        ),
        "expect-picture" => Step::ExpectPicture(Expected::at(at_hand(words.path()?))),
        "expect-listing" => Step::ExpectListing(beside_script(words.path()?)),
        "expect-crash" => Step::ExpectCrash,
        "type" => Step::Type(basic::typed(&words.quoted()?).map_err(|cause| cause.to_string())?),
        "key" => Step::Key(words.key()?, words.frames_or(KEY_FRAMES)?),
        "joy" => {
            let hand = (words.socket()?, words.switches()?);
            Step::Hold(Vec::new(), vec![hand], words.frames()?)
        }
        "hold" => hold(words)?,
        "knob" => Step::Knob(
            words.socket()?,
            words.number("a knob position from 0 to 255")?,
        ),
        "tape" => {
            const KEYS: &str = "play, stop, rewind or insert";
            match words.word(KEYS)?.to_lowercase().as_str() {
                "play" => Step::Play,
                "stop" => Step::Stop,
                "rewind" => Step::Rewind,
                "insert" => {
                    let (name, program) = words.file_and_program()?;
                    Step::InsertTape(at_hand(name), program)
                }
                other => return Err(expected(KEYS, other)),
            }
        }
        "cart" => match words.word("insert")?.to_lowercase().as_str() {
            "insert" => Step::InsertCartridge(beside_script(words.path()?)),
            other => return Err(expected("insert", other)),
        },
        "reset" => Step::Reset,
        "screenshot" => Step::Screenshot(at_hand(words.path()?)),
        "save-state" => Step::SaveState(at_hand(words.path()?)),
        other => return Err(no_such_step(other)),
    })
}

fn hold(words: &mut Words) -> Result<Step, String> {
    const WHAT: &str = "joy, key or a number of frames";
    let (mut keys, mut hands) = (Vec::new(), Vec::new());
    loop {
        match words.word(WHAT)?.to_lowercase().as_str() {
            "key" => keys.push(words.key()?),
            "joy" => hands.push((words.socket()?, words.switches()?)),
            other => {
                let frames = other.parse().map_err(|_| expected(WHAT, other))?;
                return Ok(Step::Hold(keys, hands, frames));
            }
        }
    }
}

fn no_such_step(word: &str) -> String {
    let start: String = word.chars().take(40).collect();
    match similar::get_close_matches(&*start, &STEPS, 1, 0.7).first() {
        Some(near) => format!("{}; is it {near}?", expected("a step", word)),
        None => expected(&format!("a step ({})", STEPS.join(", ")), word),
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroUsize;

    use astrocade::{Key, Switches};
    use othello::{Board, Move, Squares};

    use super::*;

    fn step(line: &str) -> Result<Option<Step>, String> {
        super::step(line, &Terms::new(&Symbols::default()))
    }

    fn parsed(line: &str) -> Step {
        step(line).unwrap().unwrap()
    }

    #[test]
    fn a_hash_begins_a_comment_except_in_quotes() {
        assert_eq!(step("  # nothing"), Ok(None));
        assert_eq!(parsed("wait 6# frames"), Step::Wait(6));
        assert_eq!(
            parsed(r##"expect-text "# OF \"A\"" # why"##),
            Step::ExpectText("# OF \"A\"".into())
        );
    }

    #[test]
    fn case_tabs_and_curly_quotes_make_no_difference() {
        assert_eq!(
            parsed("\tWAIT-TEXT\t“HOW MANY”  5 "),
            Step::WaitText("HOW MANY".into(), 5)
        );
        assert_eq!(
            parsed("Key ce"),
            Step::Key(Key::from_legend("CE").unwrap(), 10)
        );
        assert_eq!(
            parsed("joy 2 Up+LEFT 12"),
            Step::Hold(Vec::new(), vec![(1, Switches::UP | Switches::LEFT)], 12)
        );
    }

    #[test]
    fn file_names_may_hold_spaces_and_backslashes() {
        assert_eq!(
            parsed(r"tape insert C:\new\Side A#1.wav  # this"),
            Step::InsertTape(r"C:\new\Side A#1.wav".into(), NonZeroUsize::MIN)
        );
        assert_eq!(
            parsed(r#"screenshot "a #1.png""#),
            Step::Screenshot("a #1.png".into())
        );
    }

    #[test]
    fn a_programs_number_follows_quotes_or_an_extension() {
        for (text, name, program) in [
            ("a.zip 2", "a.zip", 2),
            ("\"Side\" 2", "Side", 2),
            ("Side 2", "Side 2", 1),
            ("No. 2", "No. 2", 1),
        ] {
            let expected = Step::InsertTape(name.into(), NonZeroUsize::new(program).unwrap());
            assert_eq!(parsed(&format!("tape insert {text}")), expected);
        }
    }

    #[test]
    fn othellos_words_may_be_in_either_case_and_spaced_out() {
        let f4 = Move::Place("f4".parse().unwrap());
        let board = Board::OPENING.to_string().to_lowercase();
        let spaced = format!("expect-board \"{} {}\" # why", &board[..32], &board[32..]);
        for (line, step) in [
            ("MOVE F4, Pass # why", GameStep::Move(vec![f4, Move::Pass])),
            ("expect-legal NONE#", GameStep::ExpectLegal(Squares::NONE)),
            (&spaced, GameStep::ExpectBoard(Board::OPENING)),
        ] {
            assert_eq!(parsed(line), Step::Game(step));
        }
    }

    #[test]
    fn every_step_that_is_listed_is_known() {
        for name in STEPS {
            assert!(!step(name).is_err_and(|it| it.contains("a step")), "{name}");
        }
    }

    #[test]
    fn mistakes_are_named() {
        for (line, cause) in [
            ("jump 1", "found \"jump\""),
            ("wait", "expected a number of frames"),
            ("wait -1", "found \"-1\""),
            ("wait 1 2", "the end of the line"),
            ("joy 5 up 1", "from 1 to 4"),
            ("joy 1 north 1", "found \"north\""),
            ("knob 1 256", "0 to 255"),
            ("key Q", "a key"),
            ("type \"open", "closing quote"),
            ("expect-text \" \"", "empty"),
            ("run-to nowhere", "known symbol"),
            ("run-to hl", "an address"),
            ("expect-bytes $4000", "expected a byte"),
            ("expect-bytes $4000 1, 256", "found \"256\""),
            ("tape eject", "play, stop"),
            ("hold joy 1 up key 5", "joy, key or a number"),
            ("cart eject", "expected insert"),
            ("open a.wav 0", "from 1"),
            ("expect-scor 1 2", "is it expect-score?"),
            ("players 3", "1 or 2"),
            ("move", "expected a square"),
            ("move f4 i9", "found \"i9\""),
            ("expect-refused pass", "a square"),
            ("expect-legal none f4", "only none"),
            ("expect-score 3", "Black's score"),
            ("expect-board WB.", "this has 3"),
            ("expect-board XO", "this has 'X'"),
        ] {
            let error = step(line).unwrap_err();
            assert!(error.contains(cause), "{line}: {error}");
        }
    }
}
