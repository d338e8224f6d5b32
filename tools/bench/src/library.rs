//! Shared libraries, found at run time.

use std::ffi::{CStr, OsStr, c_char};

/// It stays loaded until the process ends.
#[derive(Clone, Copy)]
pub struct Library(&'static libloading::Library);

impl Library {
    pub fn open(name: impl AsRef<OsStr>) -> Result<Self, libloading::Error> {
        // SAFETY: only curvet and its well-known rivals are opened, and their initialisers ask nothing of the caller.
        let library = unsafe { libloading::Library::new(name.as_ref()) }?;
        Ok(Self(Box::leak(Box::new(library))))
    }

    /// The first of `names` that the system's loader finds.
    pub fn find(names: &[&str]) -> Option<Self> {
        names.iter().find_map(|name| Self::open(name).ok())
    }

    /// # Safety
    /// `F` is the type of a pointer to that function.
    pub unsafe fn function<F: Copy>(self, name: &str) -> Option<F> {
        // SAFETY: the caller's promise, and the library is never unloaded.
        unsafe { self.0.get::<F>(name) }.ok().map(|symbol| *symbol)
    }

    /// # Safety
    /// The function takes nothing and returns a C string.
    pub unsafe fn text(self, name: &str) -> Option<String> {
        // SAFETY: the caller's promise.
        let text = unsafe { CStr::from_ptr(self.function::<unsafe extern "C" fn() -> *const c_char>(name)?()) };
        Some(text.to_string_lossy().into_owned())
    }
}
