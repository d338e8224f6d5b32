//! The C interface. `include/curvet.h` is its contract, and `docs/c-api.md` its guide.
#![allow(unsafe_code, reason = "C passes raw pointers")]

#[macro_use]
mod agreement;
mod call;
mod failure;
mod flags;
#[cfg(test)]
mod header;
#[macro_use]
mod hpke;
mod info;
#[macro_use]
mod kem;
#[cfg(test)]
mod kem_tests;
mod many_signatures;
#[cfg(test)]
mod secrets;
#[macro_use]
mod sign;
#[cfg(test)]
mod tests;

/// Exports a kind's generic functions for one system, as `curvet_MODULE_FUNCTION`.
macro_rules! export {
    ($kind:ident, $module:ident, $system:ty: $($function:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        #[unsafe(export_name = concat!("curvet_", stringify!($module), "_", stringify!($function)))]
        pub unsafe extern "C" fn $function($($argument: $type),*) -> $result {
            // SAFETY: the header asks of the caller what this function needs.
            unsafe { $crate::$kind::$function::<$system>($($argument),*) }
        }
    )*};
}

/// Exports each system's functions, by the macros that are named for its kind and its extras.
macro_rules! export_systems {
    ($($kind:ident $module:ident $feature:literal $system:ident { extras: [$($extra:ident)*], $($facts:tt)* })*) => {
        $(mod $module {
            $kind!($module, curvet::$module::$system);
            $($extra!($module, curvet::$module::$system);)*
        })*
    };
}
curvet::with_systems!(export_systems);
