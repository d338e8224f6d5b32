//! The tables of OpenSSL's `core.h`. They are the same in every version from 3.0, so no header is needed.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::{ptr, slice};

use crate::provider::Fault;

/// `OSSL_DISPATCH`. A list ends with number 0.
#[repr(C)]
pub struct Dispatch {
    pub number: c_int,
    pub function: *const c_void,
}

/// A list of functions, by their names in [`crate::numbers`].
macro_rules! dispatch {
    ($($name:ident => $function:expr,)*) => {
        &[
            $($crate::abi::Dispatch {
                number: $crate::numbers::$name,
                function: $function as *const std::ffi::c_void,
            },)*
            $crate::abi::Dispatch { number: 0, function: std::ptr::null() },
        ]
    };
}
pub(crate) use dispatch;

/// `OSSL_ALGORITHM`.
#[repr(C)]
pub struct Algorithm {
    names: *const c_char,
    properties: *const c_char,
    functions: *const Dispatch,
    description: *const c_char,
}

impl Algorithm {
    pub const END: Self =
        Self { names: ptr::null(), properties: ptr::null(), functions: ptr::null(), description: ptr::null() };

    pub const fn new(names: &'static CStr, functions: &'static [Dispatch]) -> Self {
        Self {
            names: names.as_ptr(),
            properties: c"provider=curvet".as_ptr(),
            functions: functions.as_ptr(),
            ..Self::END
        }
    }
}

/// `OSSL_ITEM`.
#[repr(C)]
pub struct Item(pub u32, pub *const c_char);

/// `OSSL_CALLBACK`.
pub type Callback = unsafe extern "C" fn(*const crate::params::Param, *mut c_void) -> c_int;

/// A pointer for OpenSSL to keep, until it calls [`free`].
pub fn keep<T>(value: T) -> *mut T {
    Box::into_raw(Box::new(value))
}

pub extern "C" fn free<T>(_value: Option<Box<T>>) {}

pub extern "C" fn duplicate<T: Clone>(value: &T) -> *mut T {
    keep(value.clone())
}

/// The first `length` bytes of a caller's buffer. They are zeroed, which makes fresh memory a valid slice.
///
/// # Safety
/// `place` is null, or has `room` bytes that nothing else uses while the slice lives.
pub unsafe fn output<'a>(place: *mut u8, room: usize, length: usize) -> Result<&'a mut [u8], Fault> {
    (!place.is_null() && room >= length).then_some(()).ok_or(Fault::SmallBuffer)?;
    // SAFETY: the caller's promise, and the room was just checked.
    unsafe {
        place.write_bytes(0, length);
        Ok(slice::from_raw_parts_mut(place, length))
    }
}
