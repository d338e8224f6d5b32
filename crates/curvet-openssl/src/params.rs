//! `OSSL_PARAM`: a named value, or a place for one. libcrypto has helpers, but the module links to no version of it.

use std::ffi::{CStr, c_char, c_uint, c_void};
use std::{ptr, slice};

use crate::secret::copy_bytewise;

pub const INTEGER: c_uint = 1;
pub const UNSIGNED: c_uint = 2;
pub const STRING: c_uint = 4;
pub const OCTETS: c_uint = 5;
pub const STRING_POINTER: c_uint = 6;

/// One from OpenSSL has a valid key, and `data` is null or holds `size` bytes of its kind.
#[repr(C)]
pub struct Param {
    key: *const c_char,
    kind: c_uint,
    data: *mut c_void,
    size: usize,
    returned: usize,
}

/// The parameters that OpenSSL passed, up to the one that ends them.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct List(*mut Param);

impl List {
    pub fn find(&self, key: &CStr) -> Option<&Param> {
        // SAFETY: the crate's contract.
        self.places().map(|param| unsafe { &*param }).find(|param| param.key() == key)
    }

    /// Lets `answer` fill each place. It says whether all went well.
    pub fn fill(self, mut answer: impl FnMut(&mut Param) -> bool) -> bool {
        // SAFETY: the crate's contract; OpenSSL passes a list that may be written wherever it asks for values.
        self.places().all(|param| answer(unsafe { &mut *param }))
    }

    fn places(self) -> impl Iterator<Item = *mut Param> {
        // SAFETY: the list goes on until a key is null.
        (0..)
            .map(move |i| self.0.wrapping_add(i))
            .take_while(|&param| unsafe { !param.is_null() && !(*param).key.is_null() })
    }
}

impl Param {
    pub const END: Self = Self { key: ptr::null(), kind: 0, data: ptr::null_mut(), size: 0, returned: usize::MAX };

    /// Describes a parameter, without a value.
    pub const fn named(key: &'static CStr, kind: c_uint) -> Self {
        Self { key: key.as_ptr(), kind, ..Self::END }
    }

    /// It must not outlive `value`, which OpenSSL writes only if it is asked for it.
    pub fn of<T: ?Sized>(key: &'static CStr, kind: c_uint, value: *const T, size: usize) -> Self {
        Self { data: value.cast_mut().cast(), size, ..Self::named(key, kind) }
    }

    pub fn key(&self) -> &CStr {
        // SAFETY: the type's contract.
        unsafe { CStr::from_ptr(self.key) }
    }

    pub fn is_empty(&self) -> bool {
        self.data.is_null() || self.size == 0
    }

    /// Its value, if it is of that kind.
    pub fn bytes(&self, kind: c_uint) -> Option<&[u8]> {
        // SAFETY: the type's contract.
        (self.kind == kind && !self.data.is_null())
            .then(|| unsafe { slice::from_raw_parts(self.data.cast(), self.size) })
    }

    /// A null place asks for the length.
    fn put(&mut self, bytes: &[u8]) -> bool {
        self.returned = bytes.len();
        let fits = !self.data.is_null() && bytes.len() <= self.size;
        if fits {
            // SAFETY: the type's contract, and the length was just checked.
            unsafe { copy_bytewise(bytes, self.data.cast()) };
        }
        fits || self.data.is_null()
    }

    pub fn put_octets(&mut self, bytes: &[u8]) -> bool {
        self.kind == OCTETS && self.put(bytes)
    }

    pub fn put_integer(&mut self, value: u16) -> bool {
        match (self.kind, self.size) {
            (INTEGER | UNSIGNED, 8) => self.put(&u64::from(value).to_ne_bytes()),
            (INTEGER | UNSIGNED, size) => {
                (size == 4 || self.data.is_null()) && self.put(&u32::from(value).to_ne_bytes())
            }
            _ => false,
        }
    }

    /// The place holds a pointer, and its size is that of the text.
    pub fn put_text(&mut self, text: &'static CStr) -> bool {
        if self.kind == STRING_POINTER && !self.data.is_null() {
            // SAFETY: the type's contract.
            unsafe { self.data.cast::<*const c_char>().write(text.as_ptr()) };
        }
        self.returned = text.count_bytes();
        self.kind == STRING_POINTER
    }
}
