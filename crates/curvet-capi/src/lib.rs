//! The C interface. `include/curvet.h` is its contract, and `docs/c-api.md` its guide.
#![allow(unsafe_code, reason = "C passes raw pointers")]

#[macro_use]
mod agreement;
mod call;
mod failure;
#[cfg(test)]
mod header;
mod info;
#[cfg(test)]
mod tests;

/// Exports each system's functions, by the macro that is named for its kind.
macro_rules! export_systems {
    ($($kind:ident $module:ident $feature:literal $system:ident $facts:tt)*) => {
        $(mod $module {
            $kind!($module, curvet::$module::$system);
        })*
    };
}
curvet::with_systems!(export_systems);
