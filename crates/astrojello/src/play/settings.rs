//! Controls and preferences, kept in one TOML file. `settings.toml` is both the defaults and the
//! file that a new user gets.

use std::collections::BTreeMap;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use gilrs::Button;
use serde::{Deserialize, Deserializer, de};
use toml::{Table, Value};
use winit::keyboard::KeyCode;

use super::command::Command;
use super::controllers::Part;

const DEFAULTS: &str = include_str!("settings.toml");

/// The keys or buttons of each thing that can be bound.
pub type Bindings<Target, Input> = BTreeMap<Target, Vec<Input>>;

/// The `Default`s here only let a file be checked by itself, so that a mistake has a line. The
/// values come from [`DEFAULTS`].
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub window: WindowSettings,
    pub play: PlaySettings,
    pub keys: KeyBindings,
    pub pad: PadBindings,
    #[serde(skip)]
    file: Option<PathBuf>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct WindowSettings {
    #[serde(deserialize_with = "within::<_, 120, 8000>")]
    pub height: u32,
    pub full_screen: bool,
    pub renderer: Renderer,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Renderer {
    #[default]
    Auto,
    Software,
    Gpu,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct PlaySettings {
    #[serde(deserialize_with = "within::<_, 0, 100>")]
    pub volume: u32,
    pub referee: bool,
    #[serde(deserialize_with = "within::<_, 5, 95>")]
    pub dead_zone: u32,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct KeyBindings {
    hand_1: Bindings<Part, KeyCode>,
    hand_2: Bindings<Part, KeyCode>,
    pub commands: Bindings<Command, KeyCode>,
}

impl KeyBindings {
    /// By socket.
    pub fn hands(&self) -> [&Bindings<Part, KeyCode>; 2] {
        [&self.hand_1, &self.hand_2]
    }

    /// The socket and the part that a key works.
    pub fn part_of(&self, key: KeyCode) -> Option<(usize, Part)> {
        (0..)
            .zip(self.hands())
            .find_map(|(socket, keys)| Some((socket, bound_to(keys, key)?)))
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PadBindings {
    pub hand: Bindings<Part, Button>,
    pub commands: Bindings<Command, Button>,
}

/// What a key or button is bound to.
pub fn bound_to<Target: Copy, Input: Copy + PartialEq>(
    bindings: &Bindings<Target, Input>,
    input: Input,
) -> Option<Target> {
    bindings
        .iter()
        .find(|(_, inputs)| inputs.contains(&input))
        .map(|(&target, _)| target)
}

fn within<'de, D: Deserializer<'de>, const LEAST: u32, const MOST: u32>(
    source: D,
) -> Result<u32, D::Error> {
    let number = u32::try_from(i64::deserialize(source)?).ok();
    let mistake = || de::Error::custom(format!("expected a number from {LEAST} to {MOST}"));
    number
        .filter(|number| (LEAST..=MOST).contains(number))
        .ok_or_else(mistake)
}

impl Settings {
    /// Reads the user's file, or writes the default one if there is none.
    pub fn open(file: Option<PathBuf>) -> Result<Self> {
        let Some(path) = &file else {
            return Self::parse("");
        };
        let name = path.display();
        let text = match std::fs::read(path) {
            Ok(bytes) => basic::decode_text(&bytes),
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                // A home that cannot be written to is no reason not to play.
                let _ = write(path, DEFAULTS);
                String::new()
            }
            Err(error) => return Err(error).context(name.to_string()),
        };
        let settings = Self::parse(&text).map_err(|mistake| anyhow!("{name}, {mistake}"))?;
        Ok(Self { file, ..settings })
    }

    /// The defaults, with what `text` sets.
    pub fn parse(text: &str) -> Result<Self> {
        let text = &plain(text);
        toml::from_str::<Self>(text).map_err(|mistake| {
            let before = text
                .get(..mistake.span().map_or(0, |span| span.start))
                .unwrap_or(text);
            let line = before.split('\n').count();
            // The list of every key's name would fill the terminal.
            let cause = match mistake
                .message()
                .split_once(", expected one of `Backquote`")
            {
                Some((start, _)) => {
                    format!("{start}, expected a key such as KeyA, Digit1, F1 or ArrowUp")
                }
                None => mistake.message().to_owned(),
            };
            anyhow!(
                "line {line}: {}",
                cause.replace("variant", "name").replace("field", "setting")
            )
        })?;
        let (mut settings, changes): (Table, Table) = (DEFAULTS.parse()?, text.parse()?);
        for device in ["keys", "pad"] {
            if let Some((defaults, chosen)) = settings.get_mut(device).zip(changes.get(device)) {
                unbind(defaults, &names_in(chosen));
            }
        }
        overlay(&mut settings, changes);
        Ok(settings.try_into()?)
    }

    /// Writes the preferences that the menu can change back to the file, leaving the rest of it,
    /// comments included, as it is.
    pub fn store(&self) -> Result<()> {
        let Some(path) = &self.file else {
            return Ok(());
        };
        let edit = || -> Result<()> {
            let text = std::fs::read(path)
                .map_or_else(|_| DEFAULTS.to_owned(), |bytes| basic::decode_text(&bytes));
            Self::parse(&text)?;
            let mut document: toml_edit::DocumentMut = plain(&text).parse()?;
            let mut set = |table: &str, name: &str, mut value: toml_edit::Value| {
                let item = &mut document.entry(table).or_insert_with(toml_edit::table)[name];
                if let Some(old) = item.as_value() {
                    *value.decor_mut() = old.decor().clone();
                }
                *item = value.into();
            };
            set("window", "full-screen", self.window.full_screen.into());
            set("play", "volume", i64::from(self.play.volume).into());
            set("play", "referee", self.play.referee.into());
            Ok(write(path, &document.to_string())?)
        };
        edit().with_context(|| format!("{}: not saved", path.display()))
    }
}

/// Undoes what editors do to line ends, quotes and spaces.
fn plain(text: &str) -> String {
    text.replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace(['“', '”'], "\"")
        .replace('\u{A0}', " ")
}

fn write(path: &Path, text: &str) -> std::io::Result<()> {
    std::fs::create_dir_all(path.parent().unwrap_or(path))?;
    tape::write_atomically(path, |file| file.write_all(text.as_bytes()))
}

fn names_in(value: &Value) -> Vec<&Value> {
    match value {
        Value::Table(table) => table.values().flat_map(names_in).collect(),
        Value::Array(names) => names.iter().collect(),
        _ => Vec::new(),
    }
}

/// A key or button that the user has given a job loses its default one.
fn unbind(defaults: &mut Value, taken: &[&Value]) {
    match defaults {
        Value::Table(table) => table.iter_mut().for_each(|(_, value)| unbind(value, taken)),
        Value::Array(names) => names.retain(|name| !taken.contains(&name)),
        _ => {}
    }
}

fn overlay(base: &mut Table, changes: Table) {
    for (name, change) in changes {
        match (base.get_mut(&name), change) {
            (Some(Value::Table(inner)), Value::Table(change)) => overlay(inner, change),
            (_, change) => drop(base.insert(name, change)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_changes_only_what_it_names() {
        let settings =
            Settings::parse("[play]\r\nvolume = 5\r\n[pad.commands]\r\nhint = [“North”]").unwrap();
        assert_eq!((settings.play.volume, settings.play.dead_zone), (5, 45));
        assert_eq!(
            bound_to(&settings.pad.commands, Button::North),
            Some(Command::Hint)
        );
        assert_eq!(bound_to(&settings.pad.hand, Button::North), None);
        assert_eq!(
            bound_to(&settings.pad.hand, Button::South),
            Some(Part::Trigger)
        );
    }

    #[test]
    fn a_mistake_is_reported_by_line() {
        for (text, report) in [
            (
                "[play]\n\nvolume = 101",
                "line 3: expected a number from 0 to 100",
            ),
            ("[play]\nvolum = 1", "line 2: unknown setting `volum`"),
            (
                "# x\n[keys.hand-1]\nup = [\"Upp\"]",
                "line 3: unknown name `Upp`, expected a key such as",
            ),
            ("[keys.commands]\nfly = []", "line 2: unknown name `fly`"),
            ("[window]\nheight = 300\n[play", "line 3: "),
        ] {
            let mistake = Settings::parse(text).err().unwrap().to_string();
            assert!(mistake.starts_with(report), "{mistake}");
        }
    }

    #[test]
    fn the_first_released_file_still_opens() {
        let settings =
            Settings::parse(include_str!("../../tests/fixtures/settings-v1.toml")).unwrap();
        assert_eq!((settings.window.height, settings.play.volume), (720, 70));
        assert_eq!(
            bound_to(settings.keys.hands()[1], KeyCode::KeyF),
            Some(Part::Trigger)
        );
    }

    #[test]
    fn storing_keeps_the_users_own_lines_and_comments() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/settings.toml");
        Settings::open(Some(path.clone())).unwrap();
        assert_eq!(std::fs::read_to_string(&path).unwrap(), DEFAULTS);

        std::fs::write(
            &path,
            "\u{FEFF}[play]\n# mine\nvolume = 5 # hush\ndead-zone = 20\n",
        )
        .unwrap();
        let mut settings = Settings::open(Some(path.clone())).unwrap();
        settings.play.volume = 30;
        settings.store().unwrap();
        let text = std::fs::read_to_string(&path).unwrap();
        assert!(
            text.contains("# mine\nvolume = 30 # hush\ndead-zone = 20\n"),
            "{text}"
        );
    }
}
