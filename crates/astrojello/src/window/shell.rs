//! The event loop.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{KeyEvent, MouseButton, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::{Key, KeyCode, ModifiersState, PhysicalKey};
use winit::window::{Fullscreen, Window, WindowId};

use super::gamepads::Gamepads;
use super::pace::Pace;
use super::sound::Sound;
use super::surface::Surface;
use crate::commands::tell;
use crate::play::{ASPECT, App, Canvas, Event};

/// How much of each frame's time may go into running ahead.
const RUN_AHEAD_TIME: Duration = Duration::from_millis(11);

pub struct Shell {
    app: App,
    gamepads: Gamepads,
    sound: Sound,
    pace: Pace,
    screen: Option<Screen>,
    modifiers: ModifiersState,
    stats: Stats,
    failure: Option<anyhow::Error>,
}

/// The window, and what it was last given.
struct Screen {
    window: Arc<Window>,
    surface: Option<Surface>,
    canvas: Canvas,
    enlargement: u32,
    title: String,
    is_full: bool,
}

struct Stats {
    start: Instant,
    frames: u64,
    pictures: u64,
    running: Duration,
    presenting: Duration,
}

impl Shell {
    pub fn new(app: App) -> Self {
        let now = Instant::now();
        Self {
            gamepads: Gamepads::open(),
            app,
            sound: Sound::open(),
            pace: Pace::new(now),
            screen: None,
            modifiers: ModifiersState::empty(),
            stats: Stats {
                start: now,
                frames: 0,
                pictures: 0,
                running: Duration::ZERO,
                presenting: Duration::ZERO,
            },
            failure: None,
        }
    }

    /// Call when the event loop has ended.
    pub fn finish(mut self, show_stats: bool) -> Result<()> {
        self.app.close();
        if show_stats {
            let Stats {
                start,
                frames,
                pictures,
                running,
                presenting,
            } = self.stats;
            let seconds = start.elapsed().as_secs_f64();
            let share = |time: Duration| 100.0 * time.as_secs_f64() / seconds;
            let surface = self
                .screen
                .as_ref()
                .and_then(|screen| screen.surface.as_ref());
            tell(format_args!(
                "{frames} frames in {seconds:.1} s ({:.3} a second), taking {:.1}% of the time; \
                 {pictures} pictures drawn with {}, taking {:.1}%; {} sound underruns, queue at {:.2} of its target",
                frames as f64 / seconds,
                share(running),
                surface.map_or("nothing", Surface::name),
                share(presenting),
                self.sound.underruns(),
                self.sound.level().unwrap_or(0.0),
            ));
        }
        self.failure.map_or(Ok(()), Err)
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: anyhow::Error) {
        self.failure = Some(error);
        event_loop.exit();
    }

    fn key(&mut self, event: &KeyEvent) {
        let code = match event.physical_key {
            PhysicalKey::Code(code) => Some(code),
            PhysicalKey::Unidentified(_) => None,
        };
        if !event.state.is_pressed() {
            return code
                .into_iter()
                .for_each(|code| self.app.handle(Event::KeyUp(code)));
        }
        // Ctrl with Alt is how Windows reports AltGr, which types.
        let (ctrl, alt) = (self.modifiers.control_key(), self.modifiers.alt_key());
        let is_shortcut = (ctrl && !alt) || self.modifiers.super_key();
        let is_v =
            matches!(&event.logical_key, Key::Character(text) if text.eq_ignore_ascii_case("v"));
        if (is_shortcut && is_v) || (self.modifiers.shift_key() && code == Some(KeyCode::Insert)) {
            let text = super::clipboard::Clipboard::default().paste();
            self.app.handle(Event::Paste(text.unwrap_or_default()));
        } else if !(alt && code == Some(KeyCode::Tab)) {
            let character = event
                .text
                .as_ref()
                .and_then(|text| text.chars().next())
                .filter(|_| !is_shortcut);
            self.app.handle(Event::KeyDown {
                code,
                character,
                is_repeat: event.repeat,
            });
        }
    }
}

impl ApplicationHandler for Shell {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_none() {
            match Screen::open(event_loop, &self.app) {
                Ok(screen) => self.screen = Some(screen),
                Err(error) => self.fail(event_loop, error),
            }
            self.stats.start = Instant::now();
            self.pace = Pace::new(self.stats.start);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = &mut self.screen else {
            return;
        };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Resized(_) => screen.window.request_redraw(),
            WindowEvent::RedrawRequested => {
                let start = Instant::now();
                if let Err(error) = screen.redraw(&mut self.app) {
                    self.fail(event_loop, error);
                }
                self.stats.pictures += 1;
                self.stats.presenting += start.elapsed();
            }
            WindowEvent::Focused(false) => self.app.handle(Event::FocusLost),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            // Keys that were already down when the window got the focus were meant for another.
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } => self.key(&event),
            WindowEvent::CursorMoved { position, .. } => {
                let on_canvas = |distance: f64| (distance / f64::from(screen.enlargement)) as f32;
                self.app
                    .handle(Event::Pointer(on_canvas(position.x), on_canvas(position.y)));
            }
            WindowEvent::MouseInput {
                state,
                button: MouseButton::Left,
                ..
            } => {
                self.app.handle(Event::Click(state.is_pressed()));
            }
            WindowEvent::MouseInput {
                state,
                button: MouseButton::Right,
                ..
            } if state.is_pressed() => {
                self.app.handle(Event::RightClick);
            }
            WindowEvent::DroppedFile(path) => self.app.handle(Event::Dropped(path)),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let now = Instant::now();
        self.gamepads
            .poll(|id, event| self.app.handle(Event::Pad(id, event)));
        if let Some(rate) = self.sound.new_rate() {
            self.app.set_sample_rate(rate);
        }
        let frames_before = self.stats.frames;
        while self.pace.take_frame(now, self.sound.level()) {
            self.sound.play(self.app.tick(now + RUN_AHEAD_TIME));
            self.stats.frames += 1;
        }
        if let Some(screen) = self
            .screen
            .as_mut()
            .filter(|_| self.stats.frames != frames_before)
        {
            screen.follow(&self.app);
        }
        self.stats.running += now.elapsed();
        if self.app.wants_to_quit() {
            event_loop.exit();
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.pace.due()));
    }
}

impl Screen {
    fn open(event_loop: &ActiveEventLoop, app: &App) -> Result<Self> {
        let preferences = &app.settings().window;
        let monitor = event_loop
            .primary_monitor()
            .or_else(|| event_loop.available_monitors().next());
        let room = monitor.map(|monitor| {
            monitor
                .size()
                .to_logical::<f32>(monitor.scale_factor())
                .height
        });
        let height = room
            .filter(|&room| room > 0.0)
            .map_or(f32::MAX, |room| 0.9 * room)
            .min(preferences.height as f32);
        let attributes = Window::default_attributes()
            .with_title(app.title())
            .with_inner_size(LogicalSize::new(height * ASPECT, height));
        let window = Arc::new(
            event_loop
                .create_window(attributes)
                .context("cannot open a window")?,
        );
        let surface = Some(Surface::open(&window, preferences.renderer)?);
        Ok(Self {
            window,
            surface,
            canvas: Canvas::default(),
            enlargement: 1,
            title: app.title(),
            is_full: false,
        })
    }

    /// Brings the window into line with the game.
    fn follow(&mut self, app: &App) {
        if app.looks_different() {
            self.window.request_redraw();
        }
        let (title, is_full_screen) = (app.title(), app.settings().window.full_screen);
        if self.title != title {
            self.window.set_title(&title);
            self.title = title;
        }
        if self.is_full != is_full_screen {
            self.window
                .set_fullscreen(is_full_screen.then_some(Fullscreen::Borderless(None)));
            self.is_full = is_full_screen;
        }
    }

    fn redraw(&mut self, app: &mut App) -> Result<()> {
        let size = self.window.inner_size();
        let Some(surface) = self
            .surface
            .as_mut()
            .filter(|_| size.width > 0 && size.height > 0)
        else {
            return Ok(());
        };
        self.enlargement = surface.enlargement(size);
        self.canvas.resize(
            size.width.div_ceil(self.enlargement),
            size.height.div_ceil(self.enlargement),
        );
        app.draw(&mut self.canvas);
        self.window.pre_present_notify();
        let pixels = self.canvas.pixels().iter();
        let rgba: Vec<u8> = pixels
            .flat_map(|rgb| (rgb << 8 | 255).to_be_bytes())
            .collect();
        let (width, height) = self.canvas.size();
        surface.present(&rgba, width, height, Some(0..height))
    }
}
