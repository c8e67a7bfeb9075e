//! The keys of a PC keyboard, by their places.

use serde::{Deserialize, Deserializer, Serialize, de};

/// The W3C's names for places on a keyboard, with `Super` for its `Meta` keys.
const NAMES: &str = "
    Backquote Backslash BracketLeft BracketRight Comma Digit0 Digit1 Digit2 Digit3 Digit4 Digit5
    Digit6 Digit7 Digit8 Digit9 Equal IntlBackslash IntlRo IntlYen KeyA KeyB KeyC KeyD KeyE KeyF
    KeyG KeyH KeyI KeyJ KeyK KeyL KeyM KeyN KeyO KeyP KeyQ KeyR KeyS KeyT KeyU KeyV KeyW KeyX
    KeyY KeyZ Minus Period Quote Semicolon Slash AltLeft AltRight Backspace CapsLock ContextMenu
    ControlLeft ControlRight Enter SuperLeft SuperRight ShiftLeft ShiftRight Space Tab Convert
    KanaMode Lang1 Lang2 Lang3 Lang4 Lang5 NonConvert Delete End Help Home Insert PageDown PageUp
    ArrowDown ArrowLeft ArrowRight ArrowUp NumLock Numpad0 Numpad1 Numpad2 Numpad3 Numpad4
    Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 NumpadAdd NumpadBackspace NumpadClear
    NumpadClearEntry NumpadComma NumpadDecimal NumpadDivide NumpadEnter NumpadEqual NumpadHash
    NumpadMemoryAdd NumpadMemoryClear NumpadMemoryRecall NumpadMemoryStore NumpadMemorySubtract
    NumpadMultiply NumpadParenLeft NumpadParenRight NumpadStar NumpadSubtract Escape Fn FnLock
    PrintScreen ScrollLock Pause BrowserBack BrowserFavorites BrowserForward BrowserHome
    BrowserRefresh BrowserSearch BrowserStop Eject LaunchApp1 LaunchApp2 LaunchMail
    MediaPlayPause MediaSelect MediaStop MediaTrackNext MediaTrackPrevious Power Sleep
    AudioVolumeDown AudioVolumeMute AudioVolumeUp WakeUp Meta Hyper Turbo Abort Resume Suspend
    Again Copy Cut Find Open Paste Props Select Undo Hiragana Katakana F1 F2 F3 F4 F5 F6 F7 F8 F9
    F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24 F25 F26 F27 F28 F29 F30 F31 F32
    F33 F34 F35";

/// The keys that layouts give other signs to, and their signs on a US keyboard.
const SIGNS: [(&str, &str); 11] = [
    ("Backquote", "`~"),
    ("Backslash", "\\|"),
    ("BracketLeft", "[{"),
    ("BracketRight", "]}"),
    ("Comma", ",<"),
    ("Equal", "=+"),
    ("Minus", "-_"),
    ("Period", ".>"),
    ("Quote", "'\""),
    ("Semicolon", ";:"),
    ("Slash", "/?"),
];

/// A key, named for its place on a US keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Key(&'static str);

impl Key {
    /// The key that the settings file, winit and a browser's `event.code` call so.
    pub fn named(name: &str) -> Option<Self> {
        let name = match name {
            "MetaLeft" => "SuperLeft",
            "MetaRight" => "SuperRight",
            other => other,
        };
        let mut names = NAMES.split_ascii_whitespace();
        names.find(|known| *known == name).map(Self)
    }

    /// Its name in the settings file.
    pub fn name(self) -> &'static str {
        self.0
    }

    /// Whether it is Ctrl, Alt, Cmd or Shift, which are mostly pressed for the sake of another key.
    pub(crate) fn is_modifier(self) -> bool {
        let kind = (self.0.trim_end_matches("Left")).trim_end_matches("Right");
        matches!(kind, "Control" | "Alt" | "Super" | "Shift")
    }

    /// Whether another key is a shortcut while this one is held.
    pub(crate) fn makes_shortcuts(self) -> bool {
        self.is_modifier() && !self.0.starts_with("Shift")
    }

    pub(crate) fn is_arrow(self) -> bool {
        self.0.starts_with("Arrow")
    }

    /// What is printed on it.
    pub(crate) fn legend(self) -> &'static str {
        match self.0 {
            "ArrowUp" => "↑",
            "ArrowDown" => "↓",
            "ArrowLeft" => "←",
            "ArrowRight" => "→",
            "ControlLeft" | "ControlRight" => "Ctrl",
            "Backquote" => "Left of 1",
            "Escape" => "Esc",
            _ if let Some(signs) = self.signs() => &signs[..1],
            name => name.trim_start_matches("Key").trim_start_matches("Digit"),
        }
    }

    /// Whether the user's layout has put another sign in this place, as German has `+` for `]`.
    pub(crate) fn is_relabelled(self, character: char) -> bool {
        self.signs().is_some_and(|signs| !signs.contains(character))
    }

    fn signs(self) -> Option<&'static str> {
        let entry = SIGNS.iter().find(|(name, _)| *name == self.0);
        entry.map(|(_, signs)| *signs)
    }
}

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let name = String::deserialize(source)?;
        Self::named(&name).ok_or_else(|| {
            de::Error::custom(format!(
                "unknown name `{name}`, expected a key such as KeyA, Digit1, F1 or ArrowUp"
            ))
        })
    }
}
