//! One line of a script.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;

use astrocade::{FRAME_HZ, Key, Switches};
use debugger::{Expression, Symbols};
use machine::KEY_FRAMES;

use super::picture::Expected;
use super::step::Step;

/// How long `wait-text` and `run-to` wait unless they are told: ten minutes.
const MOST_FRAMES: u32 = (600.0 * FRAME_HZ) as u32;

pub(super) const STEPS: &str = "wait, wait-text, run-to, expect-text, expect-bytes, expect-picture, \
    expect-crash, type, key, joy, knob, tape, reset, screenshot, save-state";

/// The step on a line, if it has one, or what is wrong with it.
pub(super) fn step(line: &str, symbols: &Symbols) -> Result<Option<Step>, String> {
    let mut words = Words(line);
    if words.is_at_end() {
        return Ok(None);
    }
    let step = match words.word("a step")?.to_lowercase().as_str() {
        "wait" => Step::Wait(words.frames()?),
        "wait-text" => Step::WaitText(words.phrase()?, words.frames_or(MOST_FRAMES)?),
        "expect-text" => Step::ExpectText(words.phrase()?),
        "run-to" => {
            let label = words.word(ADDRESS)?;
            Step::RunTo(
                label.to_owned(),
                constant(label, ADDRESS, symbols)?,
                words.frames_or(MOST_FRAMES)?,
            )
        }
        "expect-bytes" => Step::ExpectBytes(
            constant(words.word(ADDRESS)?, ADDRESS, symbols)?,
            words.bytes(symbols)?,
        ),
        "expect-picture" => Step::ExpectPicture(Expected::at(words.path()?)),
        "expect-crash" => Step::ExpectCrash,
        "type" => Step::Type(basic::typed(&words.quoted()?).map_err(|cause| cause.to_string())?),
        "key" => Step::Key(words.key()?, words.frames_or(KEY_FRAMES)?),
        "joy" => Step::Joy(words.socket()?, words.switches()?, words.frames()?),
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
                "insert" => words.insertion()?,
                other => return Err(expected(KEYS, other)),
            }
        }
        "reset" => Step::Reset,
        "screenshot" => Step::Screenshot(words.path()?),
        "save-state" => Step::SaveState(words.path()?),
        other => return Err(expected(&format!("a step ({STEPS})"), other)),
    };
    if words.is_at_end() {
        Ok(Some(step))
    } else {
        Err(expected("the end of the line", words.0.trim()))
    }
}

fn expected(what: &str, found: &str) -> String {
    let found: String = found.chars().take(40).collect();
    format!("expected {what}, found {found:?}")
}

const ADDRESS: &str = "an address or a label";

/// A number or a symbol, or a sum of them.
fn constant<T: TryFrom<i64>>(word: &str, what: &str, symbols: &Symbols) -> Result<T, String> {
    let expression = Expression::parse(word, symbols).map_err(|cause| cause.to_string())?;
    let value = expression
        .constant()
        .and_then(|value| value.try_into().ok());
    value.ok_or_else(|| expected(what, word))
}

/// Word processors turn straight quotes into curly ones.
const QUOTES: [char; 3] = ['"', '“', '”'];

/// What is left of a line.
struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    fn is_at_end(&mut self) -> bool {
        self.0 = self.0.trim_start();
        self.0.is_empty() || self.0.starts_with('#')
    }

    fn word(&mut self, what: &str) -> Result<&'a str, String> {
        if self.is_at_end() {
            return Err(format!("expected {what}"));
        }
        let end = self
            .0
            .find(|next: char| next.is_whitespace() || next == '#')
            .unwrap_or(self.0.len());
        let (word, rest) = self.0.split_at(end);
        self.0 = rest;
        Ok(word)
    }

    fn number<T: FromStr>(&mut self, what: &str) -> Result<T, String> {
        let word = self.word(what)?;
        word.parse().map_err(|_| expected(what, word))
    }

    fn frames(&mut self) -> Result<u32, String> {
        self.number("a number of frames")
    }

    fn frames_or(&mut self, default: u32) -> Result<u32, String> {
        if self.is_at_end() {
            Ok(default)
        } else {
            self.frames()
        }
    }

    /// A file, and perhaps the number of a program. With no quotes, only a name that has an
    /// extension can have a number after it, since `Side 2` is a name.
    fn insertion(&mut self) -> Result<Step, String> {
        let is_quoted = self.0.trim_start().starts_with(QUOTES);
        let path = self.path()?;
        if !is_quoted
            && let Some((name, number)) = path.to_string_lossy().rsplit_once(' ')
            && let Some((_, extension)) = name.trim_end().rsplit_once('.')
            && (2..=4).contains(&extension.len())
            && let Ok(program) = number.parse()
        {
            return Ok(Step::Insert(name.trim_end().into(), program));
        }
        if self.is_at_end() {
            return Ok(Step::Insert(path, NonZeroUsize::MIN));
        }
        Ok(Step::Insert(
            path,
            self.number("the number of a program, from 1")?,
        ))
    }

    /// One or more, to the end of the line.
    fn bytes(&mut self, symbols: &Symbols) -> Result<Vec<u8>, String> {
        const WHAT: &str = "a byte, such as 31 or $1F";
        let mut bytes = Vec::new();
        while bytes.is_empty() || !self.is_at_end() {
            for word in self.word(WHAT)?.split(',').filter(|word| !word.is_empty()) {
                bytes.push(constant(word, WHAT, symbols)?);
            }
        }
        Ok(bytes)
    }

    fn socket(&mut self) -> Result<usize, String> {
        const WHAT: &str = "a hand control from 1 to 4";
        match self.number(WHAT)? {
            number @ 1..=4_usize => Ok(number - 1),
            other => Err(expected(WHAT, &other.to_string())),
        }
    }

    fn key(&mut self) -> Result<Key, String> {
        const WHAT: &str = "a key (0-9 . + - x / = % C CE MR MS CH up down)";
        let word = self.word(WHAT)?;
        Key::from_legend(word).ok_or_else(|| expected(WHAT, word))
    }

    fn switches(&mut self) -> Result<Switches, String> {
        const WHAT: &str = "up, down, left, right or trigger, joined by +";
        let switch = |name: &str| {
            Switches::from_name(&name.to_uppercase()).ok_or_else(|| expected(WHAT, name))
        };
        self.word(WHAT)?.split('+').map(switch).collect()
    }

    /// Text in quotes, in which `\n`, `\"` and `\\` are escapes.
    fn quoted(&mut self) -> Result<String, String> {
        let rest = self.0.trim_start();
        let inside = rest
            .strip_prefix(QUOTES)
            .ok_or_else(|| expected("text in quotes", rest))?;
        // Between straight quotes, curly ones are text.
        let closing: &[char] = if rest.starts_with('"') {
            &QUOTES[..1]
        } else {
            &QUOTES
        };
        let (mut text, mut characters) = (String::new(), inside.chars());
        while let Some(character) = characters.next() {
            if closing.contains(&character) {
                self.0 = characters.as_str();
                return Ok(text);
            }
            text.push(match character {
                '\\' => match characters.next() {
                    Some('n' | 'N') => '\n',
                    Some(escaped) if escaped == '\\' || QUOTES.contains(&escaped) => escaped,
                    _ => return Err(r#"a backslash must be followed by n, " or \"#.to_owned()),
                },
                _ => character,
            });
        }
        Err("the closing quote is missing".to_owned())
    }

    fn phrase(&mut self) -> Result<String, String> {
        Some(self.quoted()?)
            .filter(|phrase| !phrase.trim().is_empty())
            .ok_or_else(|| "the text is empty".to_owned())
    }

    /// A file name: in quotes, or else the rest of the line up to a comment. Backslashes are plain.
    fn path(&mut self) -> Result<PathBuf, String> {
        if self.is_at_end() {
            return Err("expected a file name".to_owned());
        }
        let (name, rest) = if let Some(inside) = self.0.strip_prefix(QUOTES) {
            inside
                .split_once(QUOTES)
                .ok_or("the closing quote is missing")?
        } else {
            let comment = [" #", "\t#"]
                .iter()
                .filter_map(|mark| self.0.find(mark))
                .min();
            (self.0[..comment.unwrap_or(self.0.len())].trim_end(), "")
        };
        self.0 = rest;
        Ok(PathBuf::from(name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn step(line: &str) -> Result<Option<Step>, String> {
        super::step(line, &Symbols::default())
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
            Step::Joy(1, Switches::UP | Switches::LEFT, 12)
        );
    }

    #[test]
    fn file_names_may_hold_spaces_and_backslashes() {
        assert_eq!(
            parsed(r"tape insert C:\new\Side A#1.wav  # this"),
            Step::Insert(r"C:\new\Side A#1.wav".into(), NonZeroUsize::MIN)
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
            let expected = Step::Insert(name.into(), NonZeroUsize::new(program).unwrap());
            assert_eq!(parsed(&format!("tape insert {text}")), expected);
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
        ] {
            let error = step(line).unwrap_err();
            assert!(error.contains(cause), "{line}: {error}");
        }
    }
}
