//! Checks that the game can run here, since winit, the renderer and font discovery panic when it cannot.

use bevy::{render::settings::WgpuSettings, tasks::block_on};

#[derive(Debug, thiserror::Error)]
pub(crate) enum Missing {
    #[error("there is no display to open a window on; run farwalk from a desktop session")]
    #[cfg(all(unix, not(target_os = "macos")))]
    Display,
    /// Holds the reason that winit gave.
    #[error("there is no display that farwalk can open a window on ({0})")]
    UsableDisplay(String),
    #[error(
        "no graphics driver was found; farwalk needs Vulkan, Metal or DirectX 12 (on Debian, install mesa-vulkan-drivers)"
    )]
    GraphicsDriver,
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
    catch_panic(bevy::text::FontCx::default).map(drop).map_err(|_| Missing::Fonts)
}

/// Runs `open`, which makes winit's event loop. Only one may ever be made, so the display cannot
/// be tried beforehand, and a panic is the only report of failure.
pub(super) fn with_display<T>(open: impl FnOnce() -> T) -> Result<T, Missing> {
    #[cfg(all(unix, not(target_os = "macos")))]
    choose_display()?;
    catch_panic(open).map_err(Missing::UsableDisplay)
}

/// winit uses Wayland whenever `WAYLAND_DISPLAY` is set, even if it names a session that has ended.
/// In that case this starts the program again without the variable, so that winit uses X11.
/// Removing the variable from this process would need `unsafe`.
#[cfg(all(unix, not(target_os = "macos")))]
fn choose_display() -> Result<(), Missing> {
    use std::{
        env,
        os::unix::{net::UnixStream, process::CommandExt},
        path::PathBuf,
        process::Command,
    };

    let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
    let socket = variable("WAYLAND_DISPLAY")
        .map(|name| PathBuf::from(variable("XDG_RUNTIME_DIR").unwrap_or_default()).join(name));
    if variable("WAYLAND_SOCKET").is_some()
        || socket.as_ref().is_some_and(|path| UnixStream::connect(path).is_ok())
    {
        return Ok(());
    }
    variable("DISPLAY").ok_or(Missing::Display)?;
    if socket.is_none() {
        return Ok(());
    }
    let error = match env::current_exe() {
        Ok(program) => {
            Command::new(program).args(env::args_os().skip(1)).env_remove("WAYLAND_DISPLAY").exec()
        }
        Err(error) => error,
    };
    Err(Missing::UsableDisplay(error.to_string()))
}

/// Runs `attempt`, and returns the message of its panic in place of printing it.
fn catch_panic<T>(attempt: impl FnOnce() -> T) -> Result<T, String> {
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(attempt));
    std::panic::set_hook(usual_hook);
    result.map_err(|panic| panic.downcast_ref::<String>().cloned().unwrap_or_default())
}
