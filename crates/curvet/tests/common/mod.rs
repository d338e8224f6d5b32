//! Makes tests of generic functions, for each system that is registered.

/// Gives each system of one kind a module, with a test for each function.
macro_rules! test_each_system {
    ($wanted:ident: $tests:tt) => {
        macro_rules! one_system {
            ($wanted $module:ident $feature:literal $system:ident) => {
                #[cfg(feature = $feature)]
                mod $module {
                    instantiate!(curvet::$module::$system, $tests);
                }
            };
            ($other_kind:ident $module:ident $feature:literal $system:ident) => {};
        }
        curvet::with_systems!(each_system);
    };
}

macro_rules! each_system {
    ($($kind:ident $module:ident $feature:literal $system:ident $facts:tt)*) => {
        $(one_system!($kind $module $feature $system);)*
    };
}

macro_rules! instantiate {
    ($system:ty, [$($(#[$condition:meta])? $test:ident,)+]) => {$(
        #[test]
        $(#[$condition])?
        fn $test() {
            super::$test::<$system>();
        }
    )+};
}
