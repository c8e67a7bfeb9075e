//! Puts a picture in the window: through pixels on the graphics card, or else through softbuffer.

use std::num::NonZeroU32;
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use player::Renderer;
use winit::dpi::PhysicalSize;
use winit::window::Window;

use super::gpu::{Gpu, Miss};

/// A taller window than this gets a smaller picture, where the graphics card can enlarge it.
const TALLEST_PICTURE: u32 = 1200;

pub struct Surface {
    window: Arc<Window>,
    /// None once the graphics card has failed, until softbuffer has taken over.
    painter: Option<Painter>,
}

enum Painter {
    Gpu(Box<Gpu>),
    Software(Software),
}

impl Surface {
    pub fn open(window: &Arc<Window>, renderer: Renderer) -> Result<Self> {
        let gpu = match renderer {
            Renderer::Software => None,
            Renderer::Gpu => Some(Gpu::open(window).map_err(|cause| {
                anyhow!("cannot draw with the graphics card ({cause}); set renderer = \"auto\"")
            })?),
            // A driver that only imitates a card takes many times softbuffer's work.
            Renderer::Auto => Gpu::open(window).ok().filter(|gpu| !gpu.is_imitation()),
        };
        let painter = match gpu {
            Some(gpu) => Painter::Gpu(Box::new(gpu)),
            None => Painter::Software(Software::open(window)?),
        };
        Ok(Self {
            window: window.clone(),
            painter: Some(painter),
        })
    }

    pub fn name(&self) -> &'static str {
        match self.painter {
            Some(Painter::Gpu(_)) => "pixels",
            _ => "softbuffer",
        }
    }

    /// How many of the window's pixels go to one of the picture's, each way.
    pub fn enlargement(&self, window: PhysicalSize<u32>) -> u32 {
        match self.painter {
            Some(Painter::Gpu(_)) => window.height.div_ceil(TALLEST_PICTURE).max(1),
            _ => 1,
        }
    }

    /// Shows opaque RGBA bytes, of which only the `changed` rows differ from the last call's.
    /// If it cannot be done just now, the window is asked to redraw.
    pub fn present(
        &mut self,
        rgba: &[u8],
        width: u32,
        height: u32,
        changed: Option<Range<u32>>,
    ) -> Result<()> {
        let changed = changed.unwrap_or_default();
        match &mut self.painter {
            Some(Painter::Gpu(gpu)) => {
                if let Err(miss) = gpu.present(rgba, (width, height), self.window.inner_size()) {
                    if miss == Miss::Broken {
                        // The card has to let go of the window before softbuffer can have it.
                        self.painter = None;
                    }
                    self.window.request_redraw();
                }
                Ok(())
            }
            Some(Painter::Software(software)) => software
                .present(rgba, (width, height), changed)
                .map_err(|cause| cannot_draw(&cause)),
            None => {
                self.painter = Some(Painter::Software(Software::open(&self.window)?));
                self.present(rgba, width, height, None)
            }
        }
    }
}

struct Software {
    surface: softbuffer::Surface<Arc<Window>, Arc<Window>>,
    size: (u32, u32),
    /// The rows that changed last time, which the other of two alternating buffers lacks.
    earlier: Range<u32>,
}

impl Software {
    fn open(window: &Arc<Window>) -> Result<Self> {
        let surface = softbuffer::Context::new(window.clone())
            .and_then(|context| softbuffer::Surface::new(&context, window.clone()))
            .map_err(|cause| cannot_draw(&cause))?;
        Ok(Self {
            surface,
            size: (0, 0),
            earlier: 0..0,
        })
    }

    fn present(
        &mut self,
        rgba: &[u8],
        size: (u32, u32),
        mut changed: Range<u32>,
    ) -> Result<(), softbuffer::SoftBufferError> {
        let Some((width, height)) = NonZeroU32::new(size.0).zip(NonZeroU32::new(size.1)) else {
            return Ok(());
        };
        if self.size != size {
            self.surface.resize(width, height)?;
            (self.size, changed) = (size, 0..size.1);
        }
        let mut buffer = self.surface.buffer_mut()?;
        let earlier = std::mem::replace(&mut self.earlier, changed.clone());
        let stale = match buffer.age() {
            1 => [changed, 0..0],
            2 => [changed, earlier],
            _ => [0..size.1, 0..0],
        };
        for rows in stale {
            let at = |row: u32| (row.min(size.1) * size.0) as usize;
            let span = at(rows.start)..at(rows.end);
            let source = &rgba.as_chunks().0[span.clone()];
            for (pixel, bytes) in buffer[span].iter_mut().zip(source) {
                *pixel = u32::from_be_bytes(*bytes) >> 8;
            }
        }
        // All of it, since the system may have asked for a part that was covered.
        buffer.present()
    }
}

fn cannot_draw(cause: &softbuffer::SoftBufferError) -> anyhow::Error {
    anyhow!("cannot draw in the window: {cause}")
}
