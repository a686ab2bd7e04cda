//! Asks whether the game can run here, since winit, the renderer and font discovery panic when it cannot.

use bevy::{render::settings::WgpuSettings, tasks::block_on};

#[derive(Debug, thiserror::Error)]
pub(crate) enum Missing {
    #[error("there is no display to open a window on; run farwalk from a desktop session")]
    Display,
    #[error(
        "no graphics driver was found; farwalk needs Vulkan, Metal or DirectX 12 (on Debian, install mesa-vulkan-drivers)"
    )]
    GraphicsDriver,
    #[error("a window needs the system library {0}, which is not installed")]
    Library(String),
    #[error("fontconfig is installed but knows no font; install one, such as fonts-dejavu-core")]
    Fonts,
}

pub(crate) fn require_graphics() -> Result<(), Missing> {
    let backends = WgpuSettings::default().backends.ok_or(Missing::GraphicsDriver)?;
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    block_on(instance.request_adapter(&wgpu::RequestAdapterOptions::default()))
        .map_err(|_| Missing::GraphicsDriver)?;
    quietly(bevy::text::FontCx::default).map(drop).map_err(|_| Missing::Fonts)
}

/// Runs `attempt`, and returns the message of its panic in place of printing it.
fn quietly<T>(attempt: impl FnOnce() -> T) -> Result<T, String> {
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(attempt));
    std::panic::set_hook(usual_hook);
    result.map_err(|panic| panic.downcast_ref::<String>().cloned().unwrap_or_default())
}

/// Runs `open`, which makes winit's event loop. Only one may ever be made, so the display cannot
/// be tried beforehand, and winit's panic is the only report of failure.
pub(super) fn with_display<T>(open: impl FnOnce() -> T) -> Result<T, Missing> {
    quietly(open).map_err(|message| {
        let library = message.split_whitespace().find(|word| word.contains(".so"));
        match library {
            Some(library) if !message.contains("WAYLAND_DISPLAY") => Missing::Library(library.to_owned()),
            _ if message.contains("event loop") => Missing::Display,
            _ => panic!("{message}"),
        }
    })
}
