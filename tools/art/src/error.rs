//! The tool's result type. Errors are only printed, so any error type will do.

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;
