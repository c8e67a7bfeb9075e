//! Controls and preferences, kept in one TOML file. `settings.toml` is both the defaults and the
//! file that a new user gets.

use std::io::{self, ErrorKind};

use serde::{Deserialize, Deserializer, Serialize, de};
use toml_edit::ser::ValueSerializer;
use toml_edit::{DocumentMut, Item, TableLike, Value};

use crate::host::{Folder, Storage};
use crate::input::{Action, Control, KeyBindings, Mapping, PadBindings};
use crate::scene::Look;

pub const VOLUME_STEP: u32 = 10;
const FILE: &str = "settings.toml";
const DEFAULTS: &str = include_str!("settings.toml");
const LARGEST_FILE: usize = 1 << 20;
const VERSION: u32 = 3;
/// The trigger's keys in versions 1 and 2, which have no line for their number. Sorted.
const OLD_TRIGGER: [&str; 3] = ["ControlLeft", "ControlRight", "Space"];

/// The user's controls and preferences.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    version: Option<u32>,
    /// Those that a host carries out.
    // The parts' `Default`s only let a file be checked by itself, so that a mistake has a line.
    // The values come from `DEFAULTS`.
    #[serde(default)]
    pub window: WindowSettings,
    #[serde(default)]
    pub(crate) play: PlaySettings,
    #[serde(default)]
    pub(crate) keys: KeyBindings,
    #[serde(default)]
    pub(crate) pad: PadBindings,
    /// The file that these were read from, with every change since.
    #[serde(skip)]
    text: String,
    #[serde(skip)]
    has_crlf: bool,
}

/// The window's size, and how it is drawn.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct WindowSettings {
    /// The height that it opens with.
    #[serde(deserialize_with = "within::<_, 120, 8000>")]
    pub height: u32,
    /// Whether it fills the screen.
    pub full_screen: bool,
    /// What puts its frames on the screen.
    pub renderer: Renderer,
    pub(crate) picture: Look,
}

/// What puts frames on the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Renderer {
    /// The graphics card, if there is one.
    #[default]
    Auto,
    /// The processor.
    Software,
    /// Any graphics adapter, even one that the processor imitates.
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

/// Why the settings could not be read or kept. The host knows where the file is.
#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    /// The storage failed.
    #[error(transparent)]
    Storage(#[from] io::Error),
    /// The file is far larger than any settings.
    #[error("too large to be settings: 1 MiB is the most")]
    TooLarge,
    /// A line makes no sense.
    #[error("line {line}: {cause}")]
    Mistake {
        /// Counting from 1.
        line: usize,
        /// What is wrong with it.
        cause: String,
    },
}

/// A change that a menu makes.
#[derive(Clone, Copy)]
pub enum Change {
    Volume(u32),
    Referee(bool),
    FullScreen(bool),
    Picture(Look),
    Bind(Action, Control),
    DefaultBindings,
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

impl Default for Settings {
    fn default() -> Self {
        Self::parse(DEFAULTS).expect("the defaults are sound")
    }
}

impl Settings {
    /// Reads the user's file, and brings it up to date, or writes the default one if there is none.
    pub async fn open(storage: &dyn Storage) -> Result<Self, SettingsError> {
        let settings = match Self::read(storage).await? {
            Some(stored) => match stored.migrated() {
                Some(migrated) => migrated,
                None => return Ok(stored),
            },
            None => Self::default(),
        };
        // A home that cannot be written to is no reason not to play.
        let file = settings.with_own_line_ends(&settings.text);
        let _ = storage.write(Folder::Settings, FILE, file.as_bytes()).await;
        Ok(settings)
    }

    /// These with today's trigger, if they are older and have the old default. Their version is then
    /// written too, so that a user who puts Ctrl back keeps it.
    fn migrated(&self) -> Option<Self> {
        let mut document: DocumentMut = self.text.parse().ok()?;
        let mut trigger = names_in(document.get("keys")?.get("hand-1")?.get("trigger")?);
        trigger.sort_unstable();
        if self.version.is_some() || trigger != OLD_TRIGGER {
            return None;
        }
        let (file, space) = (document.as_table_mut(), ["Space"].into_iter().collect());
        set(file, &["keys", "hand-1", "trigger"], space);
        set(file, &["version"], i64::from(VERSION).into());
        Self::parse(&self.with_own_line_ends(&document.to_string())).ok()
    }

    async fn read(storage: &dyn Storage) -> Result<Option<Self>, SettingsError> {
        match storage.read(Folder::Settings, FILE).await {
            Ok(bytes) if bytes.len() > LARGEST_FILE => Err(SettingsError::TooLarge),
            Ok(bytes) => {
                Self::parse(&basic::decode_text(&bytes).map_err(io::Error::other)?).map(Some)
            }
            Err(error) => match error.kind() {
                ErrorKind::NotFound | ErrorKind::NotADirectory => Ok(None),
                _ => Err(error.into()),
            },
        }
    }

    /// The defaults, with what `text` sets.
    fn parse(text: &str) -> Result<Self, SettingsError> {
        let (has_crlf, text) = (text.contains("\r\n"), plain(text));
        let parse = || -> Result<Self, toml_edit::de::Error> {
            let Self { version, .. } = toml_edit::de::from_str(&text)?;
            let (mut settings, changes): (DocumentMut, DocumentMut) =
                (DEFAULTS.parse()?, text.parse()?);
            for device in ["keys", "pad"] {
                unbind(
                    &mut settings[device],
                    &changes.get(device).map(names_in).unwrap_or_default(),
                );
            }
            overlay(settings.as_item_mut(), changes.as_item());
            Ok(Self {
                version,
                ..toml_edit::de::from_document(settings)?
            })
        };
        let settings = parse().map_err(|mistake| {
            let before = text.get(..mistake.span().map_or(0, |span| span.start));
            let cause = mistake.message().replace("variant", "name");
            SettingsError::Mistake {
                line: before.unwrap_or(&text).split('\n').count(),
                cause: cause.replace("field", "setting"),
            }
        })?;
        Ok(Self {
            text,
            has_crlf,
            ..settings
        })
    }

    pub(crate) fn mapping(&self) -> Mapping {
        Mapping {
            keys: self.keys.clone(),
            pad: self.pad.clone(),
            dead_zone: self.play.dead_zone as f32 / 100.0,
        }
    }

    /// Makes a change, which holds for this run even if it cannot be stored.
    pub(crate) fn change(&mut self, change: Change) {
        *self = Self::parse(&self.text_with(change)).expect("a change keeps the settings sound");
    }

    /// Makes a change in the file as it is now, whose other lines and comments stay as they are.
    pub(crate) async fn store(storage: &dyn Storage, change: Change) -> Result<(), SettingsError> {
        let text = Self::read(storage)
            .await?
            .unwrap_or_default()
            .text_with(change);
        storage
            .write(Folder::Settings, FILE, text.as_bytes())
            .await?;
        Ok(())
    }

    fn text_with(&self, change: Change) -> String {
        let parse = |text: &str| {
            text.parse::<DocumentMut>()
                .expect("it has been parsed before")
        };
        let mut document = parse(&self.text);
        let file = document.as_table_mut();
        match change {
            Change::Volume(volume) => {
                set(file, &["play", "volume"], i64::from(volume.min(100)).into());
            }
            Change::Referee(is_on) => set(file, &["play", "referee"], is_on.into()),
            Change::FullScreen(is_on) => set(file, &["window", "full-screen"], is_on.into()),
            Change::Picture(look) => set(file, &["window", "picture"], name_of(look).into()),
            Change::Bind(action, control) => bind(file, action, control),
            Change::DefaultBindings => {
                let defaults = parse(DEFAULTS);
                for device in ["keys", "pad"] {
                    if let Some(bindings) = file.get_mut(device) {
                        restore(bindings, Some(&defaults[device]));
                    }
                }
            }
        }
        self.with_own_line_ends(&document.to_string())
    }

    fn with_own_line_ends(&self, text: &str) -> String {
        text.replace('\n', if self.has_crlf { "\r\n" } else { "\n" })
    }
}

/// What the file calls a variant.
fn name_of(variant: impl Serialize) -> String {
    match variant.serialize(ValueSerializer::new()) {
        Ok(Value::String(name)) => name.into_value(),
        _ => unreachable!("a variant with no fields is serialised as its name"),
    }
}

fn set(table: &mut dyn TableLike, path: &[&str], value: Value) {
    let item = table.entry(path[0]).or_insert_with(toml_edit::table);
    if path.len() > 1 {
        let inner = item.as_table_like_mut().expect("the file has been checked");
        return set(inner, &path[1..], value);
    }
    replace(item, value);
}

/// Changes a value. The comments around it and within it stay.
fn replace(item: &mut Item, mut value: Value) {
    if let Some(old) = item.as_value() {
        let inside = old.clone().decorated("", "").to_string();
        let comments = inside
            .lines()
            .filter_map(|line| line.find('#').map(|at| &line[at..]));
        if let Some(names) = value.as_array_mut() {
            names.set_trailing(comments.flat_map(|it| [" ", it, "\n"]).collect::<String>());
        }
        *value.decor_mut() = old.decor().clone();
    }
    *item = value.into();
}

/// Gives each line of some bindings its default.
fn restore(bindings: &mut Item, defaults: Option<&Item>) {
    let default_names = defaults.map(names_in).unwrap_or_default();
    if let Some(table) = bindings.as_table_like_mut() {
        table
            .iter_mut()
            .for_each(|(name, it)| restore(it, defaults.and_then(|all| all.get(name.get()))));
    } else if names_in(bindings) != default_names {
        replace(bindings, default_names.into_iter().collect());
    }
}

/// Makes a control the only one of its device for an action, and takes it from any other action.
fn bind(file: &mut dyn TableLike, action: Action, control: Control) {
    let (device, name) = match control {
        Control::Key(key) => ("keys", key.name().to_owned()),
        Control::Button(button) => ("pad", format!("{button:?}")),
    };
    let (table, entry) = match (action, control) {
        (Action::Command(command), _) => ("commands", name_of(command)),
        (Action::Hand(_, part), Control::Button(_)) => ("hand", name_of(part)),
        (Action::Hand(socket, part), _) => (["hand-1", "hand-2"][socket], name_of(part)),
    };
    if let Some(bindings) = file.get_mut(device) {
        unbind(bindings, &[&name]);
    }
    set(file, &[device, table, &entry], [name].into_iter().collect());
}

/// Undoes what editors do to line ends, and outside comments to quotes and spaces.
fn plain(text: &str) -> String {
    let mend = |line: &str| {
        let (setting, comment) = line.split_at(line.find('#').unwrap_or(line.len()));
        setting.replace(['“', '”'], "\"").replace('\u{A0}', " ") + comment
    };
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    text.split_inclusive('\n').map(mend).collect()
}

fn names_in(bindings: &Item) -> Vec<&str> {
    match bindings.as_table_like() {
        Some(table) => table.iter().flat_map(|(_, it)| names_in(it)).collect(),
        None => bindings
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(Value::as_str)
            .collect(),
    }
}

/// A key or button that has been given a job loses any other.
fn unbind(bindings: &mut Item, taken: &[&str]) {
    if let Some(table) = bindings.as_table_like_mut() {
        return table.iter_mut().for_each(|(_, it)| unbind(it, taken));
    }
    let (lost, kept): (Vec<_>, Vec<_>) = names_in(bindings)
        .into_iter()
        .partition(|it| taken.contains(it));
    if !lost.is_empty() {
        let kept = kept.into_iter().collect();
        replace(bindings, kept);
    }
}

fn overlay(base: &mut Item, changes: &Item) {
    match changes.as_table_like() {
        Some(table) => table
            .iter()
            .for_each(|(name, it)| overlay(&mut base[name], it)),
        None => *base = changes.clone(),
    }
}
