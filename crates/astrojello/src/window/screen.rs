//! The window, kept in line with the player.

use std::sync::Arc;

use anyhow::{Context, Result};
use player::Player;
use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Icon, Window};

use super::surface::Surface;

/// The shape that the window opens in, which has room for the panel beside the picture.
const ASPECT: f32 = 16.0 / 9.0;
const ICON_SIZE: u32 = 64;

pub struct Screen {
    pub window: Arc<Window>,
    pub surface: Surface,
    /// How many of the window's pixels go to one of the frame's, each way.
    pub enlargement: u32,
    title: String,
    is_full: bool,
}

impl Screen {
    pub fn open(event_loop: &ActiveEventLoop, player: &Player) -> Result<Self> {
        let preferences = &player.settings().window;
        let monitor = event_loop
            .primary_monitor()
            .or_else(|| event_loop.available_monitors().next());
        let room = monitor.map(|monitor| monitor.size().to_logical::<f32>(monitor.scale_factor()));
        let room = room
            .filter(|room| room.height > 0.0)
            .unwrap_or(LogicalSize::new(f32::MAX, f32::MAX));
        let height = (0.9 * room.height).min(preferences.height as f32);
        let attributes = Window::default_attributes()
            .with_title(player.title())
            .with_window_icon(Icon::from_rgba(player::icon(ICON_SIZE), ICON_SIZE, ICON_SIZE).ok())
            .with_inner_size(LogicalSize::new((height * ASPECT).min(room.width), height));
        let window = Arc::new(
            event_loop
                .create_window(attributes)
                .context("cannot open a window")?,
        );
        Ok(Self {
            surface: Surface::open(&window, preferences.renderer)?,
            window,
            enlargement: 1,
            title: player.title(),
            is_full: false,
        })
    }

    /// Call after the player has run.
    pub fn follow(&mut self, player: &Player) {
        if player.looks_different() {
            self.window.request_redraw();
        }
        let (title, is_full) = (player.title(), player.settings().window.full_screen);
        if self.title != title {
            self.window.set_title(&title);
            self.title = title;
        }
        if std::mem::replace(&mut self.is_full, is_full) != is_full {
            self.window
                .set_fullscreen(is_full.then_some(Fullscreen::Borderless(None)));
        }
    }

    pub fn redraw(&mut self, player: &mut Player) -> Result<()> {
        let size = self.window.inner_size();
        let enlargement = self.surface.enlargement(size);
        self.enlargement = enlargement;
        let (width, height) = (
            size.width.div_ceil(enlargement),
            size.height.div_ceil(enlargement),
        );
        if width == 0 || height == 0 {
            return Ok(());
        }
        let frame = player.draw(
            width,
            height,
            self.window.scale_factor() as f32 / enlargement as f32,
        );
        self.window.pre_present_notify();
        self.surface
            .present(frame.rgba, width, height, frame.changed)
    }
}
