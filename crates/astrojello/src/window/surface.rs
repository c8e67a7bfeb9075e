//! Puts a canvas in the window: through pixels on the graphics card, or else through softbuffer.

use std::num::NonZeroU32;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use pixels::{Pixels, PixelsBuilder, ScalingMode, SurfaceTexture, wgpu};
use winit::dpi::PhysicalSize;
use winit::window::Window;

use crate::play::{Canvas, Renderer};

/// A taller window than this gets a smaller canvas, where the graphics card can enlarge it.
const TALLEST_CANVAS: u32 = 1200;

pub enum Surface {
    Pixels {
        pixels: Box<Pixels<'static>>,
        size: PhysicalSize<u32>,
    },
    Software(softbuffer::Surface<Arc<Window>, Arc<Window>>),
}

impl Surface {
    pub fn open(window: &Arc<Window>, renderer: Renderer) -> Result<Self> {
        if renderer == Renderer::Auto
            && let Some(surface) = Self::open_pixels(window)
        {
            return Ok(surface);
        }
        let surface = softbuffer::Context::new(window.clone())
            .and_then(|context| softbuffer::Surface::new(&context, window.clone()))
            .map_err(|cause| anyhow!("cannot draw in the window: {cause}"))?;
        Ok(Self::Software(surface))
    }

    fn open_pixels(window: &Arc<Window>) -> Option<Self> {
        let size = PhysicalSize::new(1, 1);
        let mut pixels = PixelsBuilder::new(1, 1, SurfaceTexture::new(1, 1, window.clone()))
            .wgpu_backend(wgpu::Backends::PRIMARY)
            .texture_format(wgpu::TextureFormat::Bgra8UnormSrgb)
            .build()
            .ok()?;
        pixels.set_scaling_mode(ScalingMode::Fill);
        Some(Self::Pixels {
            pixels: Box::new(pixels),
            size,
        })
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Pixels { .. } => "pixels",
            Self::Software(_) => "softbuffer",
        }
    }

    /// How many of the window's pixels go to one of the canvas's, each way.
    pub fn enlargement(&self, window: PhysicalSize<u32>) -> u32 {
        match self {
            Self::Pixels { .. } => window.height.div_ceil(TALLEST_CANVAS).max(1),
            Self::Software(_) => 1,
        }
    }

    /// Shows a canvas that is not empty.
    pub fn present(&mut self, canvas: &Canvas, window: PhysicalSize<u32>) -> Result<()> {
        let (width, height) = canvas.size();
        match self {
            Self::Pixels { pixels, size } => {
                if *size != window {
                    pixels.resize_surface(window.width, window.height)?;
                    pixels.resize_buffer(width, height)?;
                    *size = window;
                }
                for (bytes, colour) in pixels
                    .frame_mut()
                    .as_chunks_mut()
                    .0
                    .iter_mut()
                    .zip(canvas.pixels())
                {
                    *bytes = (colour | 0xFF00_0000).to_le_bytes();
                }
                Ok(pixels.render()?)
            }
            Self::Software(surface) => {
                let (width, height) = NonZeroU32::new(width)
                    .zip(NonZeroU32::new(height))
                    .context("no area")?;
                let presented = surface.resize(width, height).and_then(|()| {
                    let mut buffer = surface.buffer_mut()?;
                    buffer.copy_from_slice(canvas.pixels());
                    buffer.present()
                });
                presented.map_err(|cause| anyhow!("cannot draw in the window: {cause}"))
            }
        }
    }
}
