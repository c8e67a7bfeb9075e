//! Draws through pixels, and never lets it hold the window up.
//!
//! When the window no longer has the size that pixels was told, its `render` configures the surface
//! at the old size and tries again, for ever. No check beforehand can rule that out, as the size
//! may change at any moment. But wgpu runs its pending callbacks each time that it configures a
//! surface, so we leave one waiting, which unwinds out of the loop.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use pixels::{Pixels, PixelsBuilder, ScalingMode, SurfaceTexture, wgpu};
use winit::dpi::PhysicalSize;
use winit::window::Window;

#[cfg(panic = "abort")]
compile_error!("the window needs panic = \"unwind\"");

/// A surface that is out of date this often in a row, at one size, will stay so.
const MOST_MISSES: u32 = 30;

/// Why a picture was not shown.
#[derive(Clone, Copy, PartialEq)]
pub enum Miss {
    /// The window has changed; the next try should do.
    Outdated,
    /// The card is of no more use.
    Broken,
}

pub struct Gpu {
    pixels: Pixels<'static>,
    /// The sizes of the picture and of the window that pixels was last told.
    sizes: ((u32, u32), PhysicalSize<u32>),
    misses: u32,
    flags: Arc<Flags>,
}

/// What is shared with wgpu's callbacks.
#[derive(Default)]
struct Flags {
    /// Whether pixels is in its loop.
    is_waiting: AtomicBool,
    is_broken: AtomicBool,
}

impl Flags {
    fn leave_the_loop(&self) {
        if self.is_waiting.swap(false, Ordering::Relaxed) {
            // Unlike a panic, this prints nothing.
            resume_unwind(Box::new(Miss::Outdated));
        }
    }
}

impl Gpu {
    pub fn open(window: &Arc<Window>) -> Result<Self, pixels::Error> {
        let mut pixels = PixelsBuilder::new(1, 1, SurfaceTexture::new(1, 1, window.clone()))
            .wgpu_backend(wgpu::Backends::PRIMARY)
            .build()?;
        pixels.set_scaling_mode(ScalingMode::Fill);
        let flags = Arc::<Flags>::default();
        let on_error = flags.clone();
        // Left alone, wgpu panics.
        pixels.device().on_uncaptured_error(Arc::new(move |_| {
            on_error.is_broken.store(true, Ordering::Relaxed);
            on_error.leave_the_loop();
        }));
        Ok(Self {
            pixels,
            sizes: ((1, 1), PhysicalSize::new(1, 1)),
            misses: 0,
            flags,
        })
    }

    /// Whether the "card" is a program on the processor.
    pub fn is_imitation(&self) -> bool {
        self.pixels.adapter().get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Shows a picture, enlarged to fill the window.
    pub fn present(
        &mut self,
        rgba: &[u8],
        size: (u32, u32),
        window: PhysicalSize<u32>,
    ) -> Result<(), Miss> {
        if rgba.is_empty() || window.width == 0 || window.height == 0 {
            return Ok(());
        }
        if self.sizes != (size, window) {
            (self.pixels.resize_surface(window.width, window.height))
                .and_then(|()| self.pixels.resize_buffer(size.0, size.1))
                .map_err(|_| Miss::Broken)?;
            (self.sizes, self.misses) = ((size, window), 0);
        }
        self.pixels.frame_mut().copy_from_slice(rgba);
        let outcome = self.render();
        self.misses = if outcome.is_ok() { 0 } else { self.misses + 1 };
        if self.misses > MOST_MISSES || self.flags.is_broken.load(Ordering::Relaxed) {
            return Err(Miss::Broken);
        }
        outcome
    }

    fn render(&self) -> Result<(), Miss> {
        let flags = self.flags.clone();
        (self.pixels.queue()).on_submitted_work_done(move || flags.leave_the_loop());
        let set_waiting = |value| self.flags.is_waiting.store(value, Ordering::Relaxed);
        set_waiting(true);
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            self.pixels.render_with(|encoder, target, context| {
                set_waiting(false);
                context.scaling_renderer.render(encoder, target);
                Ok(())
            })
        }));
        set_waiting(false);
        match outcome {
            Ok(Ok(())) => Ok(()),
            Err(payload) if payload.is::<Miss>() => Err(Miss::Outdated),
            _ => Err(Miss::Broken),
        }
    }
}
