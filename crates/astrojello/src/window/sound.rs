//! The sound device, through cpal.
//!
//! A thread of its own opens the default device, and opens it again whenever it fails or stalls,
//! so that no trouble with sound can hold up the game.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{
    BufferSize, Device, ErrorKind, FromSample, SampleFormat, SizedSample, Stream, StreamConfig,
};
use rtrb::{Consumer, Producer, RingBuffer};

use crate::commands::tell;

/// How long the frames may be late before the device runs dry.
const CUSHION_SECONDS: f64 = 0.06;
/// The size of the device's requests that is asked for.
const REQUEST_SECONDS: f64 = 0.02;
const CHECK_INTERVAL: Duration = Duration::from_secs(1);
/// Checks in a row without a request, after which the device counts as gone.
const MOST_IDLE_CHECKS: u32 = 3;

/// The game's end of the queue to the device.
pub struct Sound {
    links: Receiver<Link>,
    link: Option<Link>,
    underruns: Arc<AtomicU64>,
}

struct Link {
    queue: Producer<i16>,
    gauges: Arc<Gauges>,
}

/// What the threads know of one stream.
#[derive(Default)]
struct Gauges {
    rate: u32,
    requests: AtomicU64,
    /// Samples in the latest request.
    request_size: AtomicUsize,
    has_failed: AtomicBool,
    underruns: Arc<AtomicU64>,
}

impl Gauges {
    fn target(&self) -> usize {
        (CUSHION_SECONDS * f64::from(self.rate)) as usize + self.request_size.load(Relaxed)
    }
}

impl Sound {
    pub fn open() -> Self {
        let (sender, links) = mpsc::channel();
        let underruns = Arc::new(AtomicU64::new(0));
        let counter = underruns.clone();
        std::thread::spawn(move || keep_device(&sender, &counter));
        Self {
            links,
            link: None,
            underruns,
        }
    }

    /// The device's sample rate, if a device has been opened since the last call.
    pub fn new_rate(&mut self) -> Option<u32> {
        self.link.take_if(|link| link.queue.is_abandoned());
        Some(self.link.insert(self.links.try_recv().ok()?).gauges.rate)
    }

    /// How full the queue is, as a multiple of its target.
    pub fn level(&self) -> Option<f64> {
        let Link { queue, gauges } = self.link.as_ref()?;
        Some((queue.buffer().capacity() - queue.slots()) as f64 / gauges.target() as f64)
    }

    pub fn play(&mut self, samples: &[i16]) {
        let Some(link) = &mut self.link else { return };
        for &sample in samples {
            // The queue is full only if the device has stopped, and then nobody is listening.
            let _ = link.queue.push(sample);
        }
    }

    /// How often the device has run dry.
    pub fn underruns(&self) -> u64 {
        self.underruns.load(Relaxed)
    }
}

fn keep_device(links: &Sender<Link>, underruns: &Arc<AtomicU64>) {
    let mut has_complained = false;
    loop {
        // ALSA would print a page about every device that it cannot open.
        #[cfg(target_os = "linux")]
        let _alsa_messages = alsa::Output::local_error_handler();
        let Some((_stream, link)) = open_stream(underruns) else {
            if !std::mem::replace(&mut has_complained, true) {
                tell("no sound device found; playing without sound");
            }
            std::thread::sleep(2 * CHECK_INTERVAL);
            continue;
        };
        has_complained = false;
        let gauges = link.gauges.clone();
        if links.send(link).is_err() {
            return;
        }
        let mut idle_checks = 0;
        while !gauges.has_failed.load(Relaxed) && idle_checks < MOST_IDLE_CHECKS {
            std::thread::sleep(CHECK_INTERVAL);
            idle_checks = if gauges.requests.swap(0, Relaxed) == 0 {
                idle_checks + 1
            } else {
                0
            };
        }
    }
}

fn open_stream(underruns: &Arc<AtomicU64>) -> Option<(Stream, Link)> {
    let device = cpal::default_host().default_output_device()?;
    let supported = device.default_output_config().ok()?;
    let build = match supported.sample_format() {
        SampleFormat::U8 => build_stream::<u8>,
        SampleFormat::I16 => build_stream::<i16>,
        SampleFormat::U16 => build_stream::<u16>,
        SampleFormat::I24 => build_stream::<cpal::I24>,
        SampleFormat::I32 => build_stream::<i32>,
        SampleFormat::F64 => build_stream::<f64>,
        _ => build_stream::<f32>,
    };
    let config: StreamConfig = supported.into();
    let wanted = BufferSize::Fixed((REQUEST_SECONDS * f64::from(config.sample_rate)) as u32);
    [wanted, BufferSize::Default]
        .into_iter()
        .find_map(|buffer_size| {
            let rate = config.sample_rate;
            let gauges = Arc::new(Gauges {
                rate,
                underruns: underruns.clone(),
                ..Gauges::default()
            });
            let (queue, samples) = RingBuffer::new(rate as usize);
            let feed = Feed {
                samples,
                gauges: gauges.clone(),
                is_flowing: false,
                last: 0.0,
            };
            let stream = build(
                &device,
                StreamConfig {
                    buffer_size,
                    ..config
                },
                feed,
            )
            .ok()?;
            stream.play().ok()?;
            Some((stream, Link { queue, gauges }))
        })
}

fn build_stream<T: SizedSample + FromSample<f32>>(
    device: &Device,
    config: StreamConfig,
    mut feed: Feed,
) -> Result<Stream, cpal::Error> {
    let (channels, gauges) = (usize::from(config.channels), feed.gauges.clone());
    let on_request = move |output: &mut [T], _: &cpal::OutputCallbackInfo| {
        feed.begin(output.len() / channels);
        for frame in output.chunks_mut(channels) {
            frame.fill(T::from_sample(feed.next_sample()));
        }
    };
    let on_error = move |error: cpal::Error| match error.kind() {
        ErrorKind::Xrun => drop(gauges.underruns.fetch_add(1, Relaxed)),
        ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => {}
        _ => gauges.has_failed.store(true, Relaxed),
    };
    device.build_output_stream(config, on_request, on_error, None)
}

/// The device's end of the queue.
struct Feed {
    samples: Consumer<i16>,
    gauges: Arc<Gauges>,
    /// False at first and after running dry, until the queue has filled to its target.
    is_flowing: bool,
    last: f32,
}

impl Feed {
    fn begin(&mut self, request_size: usize) {
        self.gauges.requests.fetch_add(1, Relaxed);
        self.gauges.request_size.store(request_size, Relaxed);
        let (queued, target) = (self.samples.slots(), self.gauges.target());
        self.is_flowing |= queued >= target;
        // What piled up while the device was held up would otherwise be heard late ever after.
        if queued > 3 * target
            && let Ok(stale) = self.samples.read_chunk(queued - target)
        {
            stale.commit_all();
        }
    }

    fn next_sample(&mut self) -> f32 {
        const FADE: f32 = 0.99;
        self.last *= FADE;
        if self.is_flowing {
            if let Ok(sample) = self.samples.pop() {
                self.last = f32::from(sample) / -f32::from(i16::MIN);
            } else {
                self.is_flowing = false;
                self.gauges.underruns.fetch_add(1, Relaxed);
            }
        }
        self.last
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn running_dry_fades_out_counts_once_and_waits_for_a_full_queue() {
        let (mut queue, samples) = RingBuffer::new(1000);
        let gauges = Arc::new(Gauges {
            rate: 1000,
            ..Gauges::default()
        });
        let mut feed = Feed {
            samples,
            gauges: gauges.clone(),
            is_flowing: false,
            last: 0.0,
        };
        let mut request = |more: usize| {
            (0..more).for_each(|_| queue.push(16384).unwrap());
            feed.begin(40);
            (0..40).map(|_| feed.next_sample()).collect::<Vec<_>>()
        };
        assert_eq!(request(99), [0.0; 40]);
        assert_eq!(request(1), [0.5; 40]);
        assert_eq!(request(0), [0.5; 40]);
        let dry = [request(0), request(50)].concat();
        assert!(
            dry.windows(2)
                .all(|pair| (0.0..0.006).contains(&(pair[0] - pair[1])))
        );
        assert!(dry[79] < 0.3);
        assert_eq!(gauges.underruns.load(Relaxed), 1);
        assert_eq!(request(50), [0.5; 40]);
    }
}
