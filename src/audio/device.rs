//! Plays kira's output on Linux through miniaudio, which needs no system headers to build.

use std::path::Path;

use kira::backend::{Backend, Renderer};
use maudio::{
    MaudioError,
    audio::sample_rate::SampleRate,
    backend::Backend as System,
    context::ContextBuilder,
    device::{
        Device,
        device_builder::{DeviceBuilder, DeviceBuilderOps},
    },
};

const CHANNELS: u16 = 2;

pub(super) struct Miniaudio(Option<Device<f32>>);

impl Drop for Miniaudio {
    /// Closing a device whose server has died can block for ever, so it is done on a thread of its own.
    fn drop(&mut self) {
        if let Some(mut device) = self.0.take() {
            std::thread::spawn(move || _ = device.device_stop());
        }
    }
}

impl Backend for Miniaudio {
    type Settings = ();
    type Error = MaudioError;

    fn setup((): (), _: usize) -> Result<(Self, u32), MaudioError> {
        Ok((Self(None), 48_000))
    }

    fn start(&mut self, mut renderer: Renderer) -> Result<(), MaudioError> {
        // ALSA is tried only if there is a sound card, since it otherwise prints dozens of errors. The
        // PulseAudio backend also works with PipeWire.
        let alsa = Path::new("/dev/snd/controlC0").exists().then_some(System::Alsa);
        let context =
            ContextBuilder::new().preferred_backends([System::PulseAudio].into_iter().chain(alsa)).build()?;
        let mut device = DeviceBuilder::playback()
            .f32()
            .context(&context)
            .playback_channels(CHANNELS.into())
            .sample_rate(SampleRate::Sr48000)
            .with_callback(move |_, samples| {
                renderer.on_start_processing();
                renderer.process(samples, CHANNELS);
            })?;
        device.device_start()?;
        self.0 = Some(device);
        Ok(())
    }
}
