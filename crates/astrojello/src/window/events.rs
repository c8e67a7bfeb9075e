//! Turns what winit reports of keyboard, mouse and fingers into the player's events.

use std::env::consts::OS;

use player::{Command, Event, Key, Motion, Pointer};
use winit::dpi::PhysicalPosition;
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::keyboard::{self, KeyCode, ModifiersState, PhysicalKey};
use winit::window::Window;

use super::clipboard::Clipboard;

/// A touchpad scrolls a row in so many of a desktop's pixels.
const ROW_PIXELS: f64 = 30.0;

#[derive(Default)]
pub struct Events {
    pub clipboard: Clipboard,
    modifiers: ModifiersState,
    mouse: (f32, f32),
}

impl Events {
    /// `enlargement` of the window's pixels go to one of the frame's.
    pub fn translate(
        &mut self,
        event: WindowEvent,
        window: &Window,
        enlargement: u32,
    ) -> Option<Event> {
        let in_frame = |at: PhysicalPosition<f64>| {
            (
                at.x as f32 / enlargement as f32,
                at.y as f32 / enlargement as f32,
            )
        };
        Some(match event {
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                return None;
            }
            // Keys that were already down when the window got the focus were meant for another.
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } => return self.key(&event, window),
            WindowEvent::CursorMoved { position, .. } => {
                self.mouse = in_frame(position);
                Event::Pointer(Pointer::Mouse, Motion::Move, self.mouse)
            }
            WindowEvent::CursorLeft { .. } => {
                Event::Pointer(Pointer::Mouse, Motion::Move, (-1.0, -1.0))
            }
            WindowEvent::MouseInput {
                state,
                button: MouseButton::Left,
                ..
            } => {
                let motion = if state.is_pressed() {
                    Motion::Down
                } else {
                    Motion::Up
                };
                Event::Pointer(Pointer::Mouse, motion, self.mouse)
            }
            WindowEvent::MouseInput {
                state,
                button: MouseButton::Right,
                ..
            } if state.is_pressed() => Event::RightClick,
            WindowEvent::MouseWheel { delta, .. } => Event::Wheel(match delta {
                MouseScrollDelta::LineDelta(_, up) => -2.0 * up,
                MouseScrollDelta::PixelDelta(up) => {
                    (-up.y / window.scale_factor() / ROW_PIXELS) as f32
                }
            }),
            WindowEvent::Touch(touch) => {
                let motion = match touch.phase {
                    TouchPhase::Started => Motion::Down,
                    TouchPhase::Moved => Motion::Move,
                    TouchPhase::Ended | TouchPhase::Cancelled => Motion::Up,
                };
                Event::Pointer(Pointer::Finger(touch.id), motion, in_frame(touch.location))
            }
            WindowEvent::Focused(false) => Event::FocusLost,
            WindowEvent::DroppedFile(path) => Event::Dropped(path),
            _ => return None,
        })
    }

    fn key(&mut self, event: &KeyEvent, window: &Window) -> Option<Event> {
        let code = match event.physical_key {
            PhysicalKey::Code(code) => Some(code),
            PhysicalKey::Unidentified(_) => None,
        };
        let key = code.and_then(|code| Key::named(&format!("{code:?}")));
        if !event.state.is_pressed() {
            return key.map(Event::KeyUp);
        }
        // BASIC has no accents, and a dead key would swallow the next character.
        if matches!(event.logical_key, keyboard::Key::Dead(_)) {
            window.reset_dead_keys();
        }
        let character = event.text.as_ref().and_then(|text| text.chars().next());
        let (ctrl, alt) = (self.modifiers.control_key(), self.modifiers.alt_key());
        // Ctrl with Alt is AltGr on Windows, which types. So does Option on a Mac.
        let system = if ctrl { "windows" } else { "macos" };
        let is_typing = alt && OS == system && character.is_some_and(|it| !it.is_control());
        let is_shortcut = ((ctrl || alt) && !is_typing) || self.modifiers.super_key();
        let is_v = matches!(&event.logical_key, keyboard::Key::Character(text) if text.eq_ignore_ascii_case("v"));
        if (is_shortcut && !alt && is_v)
            || (self.modifiers.shift_key() && code == Some(KeyCode::Insert))
        {
            return Some(
                self.clipboard
                    .paste()
                    .map_or_else(Event::Note, Event::Paste),
            );
        }
        match code {
            // macOS keeps F11 for itself.
            Some(KeyCode::Enter) if alt => {
                (!event.repeat).then_some(Event::Command(Command::FullScreen))
            }
            _ if is_shortcut => (!event.repeat).then_some(Event::Shortcut(key)),
            _ => Some(Event::KeyDown {
                key,
                character,
                is_repeat: event.repeat,
            }),
        }
    }
}
