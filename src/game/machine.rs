//! Asks whether the game can run here, since winit and the renderer panic when it cannot.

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
}

pub(crate) fn require_graphics() -> Result<(), Missing> {
    let backends = WgpuSettings::default().backends.ok_or(Missing::GraphicsDriver)?;
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    block_on(instance.request_adapter(&wgpu::RequestAdapterOptions::default()))
        .map(drop)
        .map_err(|_| Missing::GraphicsDriver)
}

/// Runs `open`, which makes winit's event loop. Only one may ever be made, so the display cannot
/// be tried beforehand, and winit's panic is the only report of failure.
pub(super) fn with_display<T>(open: impl FnOnce() -> T) -> Result<T, Missing> {
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(open));
    std::panic::set_hook(usual_hook);
    result.map_err(|panic| {
        let message = panic.downcast_ref::<String>().map_or("", String::as_str);
        let library = message.split_whitespace().find(|word| word.contains(".so"));
        match library {
            Some(library) if !message.contains("WAYLAND_DISPLAY") => Missing::Library(library.to_owned()),
            _ if message.contains("event loop") => Missing::Display,
            _ => panic!("{message}"),
        }
    })
}
