//! The event loop.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::Result;
use debugger::Symbols;
use player::{Command, Event, Pace, Player, Request};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use super::desktop::{Desktop, now, side_a};
use super::editor::Editor;
use super::events::Events;
use super::gamepads::Gamepads;
use super::last_save;
use super::link::link_to;
use super::screen::Screen;
use super::signals::Signals;
use super::sound::Sound;
use super::watch::FileWatch;
use crate::commands::tell;

/// How much of each frame's time may go into running ahead.
const RUN_AHEAD_TIME: Duration = Duration::from_millis(11);

pub struct Options {
    /// A file to run again whenever it changes.
    pub watched: Option<PathBuf>,
    /// Its labels, which change with it.
    pub read_symbols: Box<dyn Fn() -> Result<Symbols>>,
    pub shows_stats: bool,
}

pub struct Shell {
    player: Rc<RefCell<Player>>,
    desktop: Desktop,
    gamepads: Gamepads,
    sound: Sound,
    pace: Pace,
    screen: Option<Screen>,
    events: Events,
    signals: Signals,
    watch: Option<FileWatch>,
    editor: Option<Editor>,
    options: Options,
    stats: Stats,
    failure: Option<anyhow::Error>,
}

#[derive(Default)]
struct Stats {
    start: Duration,
    frames: u64,
    pictures: u64,
    running: Duration,
    presenting: Duration,
}

impl Shell {
    pub fn new(player: Player, desktop: Desktop, options: Options) -> Result<Self> {
        let player = Rc::new(RefCell::new(player));
        last_save::arrange(Rc::downgrade(&player), desktop.clone());
        Ok(Self {
            player,
            desktop,
            gamepads: Gamepads::open(),
            sound: Sound::open(),
            pace: Pace::new(now()),
            screen: None,
            events: Events::default(),
            signals: Signals::catch()?,
            watch: options.watched.as_ref().map(FileWatch::new),
            editor: None,
            options,
            stats: Stats::default(),
            failure: None,
        })
    }

    /// Call when the event loop has ended, which it does without `exiting` if the display is lost.
    pub fn finish(mut self) -> Result<()> {
        self.close();
        self.player.borrow_mut().finish();
        self.signals.let_through()?;
        self.failure.map_or(Ok(()), Err)
    }

    /// Saves the game, and lets go of the window.
    fn close(&mut self) {
        let Some(screen) = self.screen.take() else {
            return;
        };
        self.player.borrow_mut().close();
        self.desktop.finish_storing();
        let Stats {
            start,
            frames,
            pictures,
            running,
            presenting,
        } = self.stats;
        let seconds = now().saturating_sub(start).as_secs_f64();
        let share = |time: Duration| 100.0 * time.as_secs_f64() / seconds;
        if self.options.shows_stats {
            tell(format_args!(
                "{frames} frames in {seconds:.1} s ({:.3} a second), taking {:.1}% of the time; \
                 {pictures} pictures drawn with {}, taking {:.1}%; {} sound underruns, queue at {:.2} of its target",
                frames as f64 / seconds,
                share(running),
                screen.surface.name(),
                share(presenting),
                self.sound.underruns(),
                self.sound.level().unwrap_or(0.0),
            ));
        }
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: anyhow::Error) {
        self.failure = Some(error);
        event_loop.exit();
    }

    fn grant(&mut self, request: Request, event_loop: &ActiveEventLoop) {
        let answer = match request {
            Request::Copy(text) => match self.events.clipboard.copy(&text) {
                Ok(()) => Event::Note("The moves are on the clipboard".to_owned()),
                Err(cause) => Event::Warning(format!("{cause}. The moves: {text}")),
            },
            Request::Share(listing) => {
                let (link, news) = link_to(&listing);
                let copied = self.events.clipboard.copy(&link);
                copied.map_or_else(
                    |cause| Event::Warning(format!("{cause}. The link: {link}")),
                    |()| Event::Note(news),
                )
            }
            Request::Edit { stem, listing } => {
                match Editor::open(&stem, &listing, self.editor.as_ref()) {
                    Ok((editor, news)) => {
                        self.editor = Some(editor);
                        news
                    }
                    Err(error) => Event::Warning(format!("It cannot be edited: {error:#}")),
                }
            }
            Request::SideA => {
                side_a().map_or_else(|error| Event::Warning(error.to_string()), Event::Run)
            }
            Request::Quit => return event_loop.exit(),
            // The rest are asked only of a page.
            _ => return,
        };
        self.player.borrow_mut().handle(answer);
    }
}

impl ApplicationHandler for Shell {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_none() {
            let screen = Screen::open(event_loop, &self.player.borrow());
            match screen {
                Ok(screen) => self.screen = Some(screen),
                Err(error) => self.fail(event_loop, error),
            }
            self.stats.start = now();
            self.pace = Pace::new(self.stats.start);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = &mut self.screen else {
            return;
        };
        match event {
            WindowEvent::CloseRequested => self
                .player
                .borrow_mut()
                .handle(Event::Command(Command::Quit)),
            WindowEvent::Destroyed => event_loop.exit(),
            // A window that was hidden may have missed frames, and macOS does not ask for another.
            WindowEvent::Resized(_) | WindowEvent::Occluded(false) => {
                screen.window.request_redraw();
            }
            WindowEvent::RedrawRequested => {
                let start = Instant::now();
                let drawn = screen.redraw(&mut self.player.borrow_mut());
                if let Err(error) = drawn {
                    self.fail(event_loop, error);
                }
                self.stats.pictures += 1;
                self.stats.presenting += start.elapsed();
            }
            event => {
                if let Some(event) =
                    self.events
                        .translate(event, &screen.window, screen.enlargement)
                {
                    self.player.borrow_mut().handle(event);
                }
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let start = now();
        self.gamepads
            .poll(|id, event| self.player.borrow_mut().handle(Event::Pad(id, event)));
        if let Some(rate) = self.sound.new_rate() {
            self.player.borrow_mut().set_sample_rate(rate);
        }
        if self.watch.as_mut().is_some_and(FileWatch::poll)
            && let Some(file) = &self.options.watched
        {
            self.player
                .borrow_mut()
                .set_symbols((self.options.read_symbols)().unwrap_or_default());
            self.player
                .borrow_mut()
                .handle(Event::Changed(file.clone()));
        }
        if let Some(event) = self.editor.as_mut().and_then(Editor::poll) {
            self.player.borrow_mut().handle(event);
        }
        let frames_before = self.stats.frames;
        while self.pace.take_frame(start, self.sound.level()) {
            self.sound
                .play(self.player.borrow_mut().tick(start + RUN_AHEAD_TIME));
            self.stats.frames += 1;
        }
        if let Some(screen) = self
            .screen
            .as_mut()
            .filter(|_| self.stats.frames != frames_before)
        {
            screen.follow(&self.player.borrow());
        }
        self.stats.running += now().saturating_sub(start);
        let requests = self.player.borrow_mut().take_requests();
        for request in requests {
            self.grant(request, event_loop);
        }
        if self.signals.has_one() {
            event_loop.exit();
        }
        let wait = self.pace.due().saturating_sub(now());
        event_loop.set_control_flow(ControlFlow::wait_duration(wait));
    }

    /// On macOS, Cmd+Q ends the process straight after this.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.close();
    }
}
