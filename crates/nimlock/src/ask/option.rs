//! Structs of options: each field is declared once, and read the same from every way in.

use super::keys::Keys;
use super::spec::{Spec, group};
use super::value::{On, Value};
use crate::Error;

/// The type of a field of [`options!`]: a [`Value`], which must be given or have a default, an
/// `Option` of one, a `bool`, or another such struct.
pub(crate) trait Field: Sized {
    fn declare(spec: Spec, all: &mut Vec<Spec>);
    fn take(spec: Spec, keys: &mut Keys) -> Result<Self, Error>;

    /// The options of a struct.
    fn specs() -> Vec<Spec> {
        let mut all = Vec::new();
        Self::declare(group(), &mut all);
        all
    }

    /// Reads a struct from all of `keys`.
    fn read(mut keys: Keys) -> Result<Self, Error> {
        keys.admit(&Self::specs())?;
        Self::take(group(), &mut keys)
    }
}

impl<T: Value> Field for Option<T> {
    fn declare(spec: Spec, all: &mut Vec<Spec>) {
        all.push(spec.holding::<T>(false));
    }

    fn take(spec: Spec, keys: &mut Keys) -> Result<Self, Error> {
        let given = keys.take(spec.key, spec.default, T::SHAPE);
        let read = given.map(T::of).transpose();
        read.map_err(|error| keys.blame(&spec, error))
    }
}

impl<T: Value> Field for T {
    fn declare(spec: Spec, all: &mut Vec<Spec>) {
        all.push(spec.holding::<T>(true));
    }

    fn take(spec: Spec, keys: &mut Keys) -> Result<Self, Error> {
        <Option<T> as Field>::take(spec, keys)?.ok_or_else(|| missing(spec.key))
    }
}

/// The refusal of a job that lacks `key`.
pub(crate) fn missing(key: &str) -> Error {
    Error::input(format_args!("the job has no \"{key}\"; add it"))
}

impl Field for bool {
    fn declare(spec: Spec, all: &mut Vec<Spec>) {
        all.push(spec.holding::<On>(false));
    }

    fn take(spec: Spec, keys: &mut Keys) -> Result<Self, Error> {
        Ok(<Option<On> as Field>::take(spec, keys)?.is_some())
    }
}

/// The value of an option that was left out.
pub(crate) fn unset<T: Field>(spec: Spec) -> T {
    T::take(spec, &mut Keys::default()).expect("an option after the brackets may be left out")
}

/// Declares a struct of options. A field's name is the key, its doc comment the help, its type the
/// parser, and what follows `=` the rest of its [`Spec`]. A `pub` field is private, and gives the
/// struct a builder method of its name, which takes the type after `as` if there is one.
///
/// ```text
/// pub struct LockJob(puzzle: Puzzle = group(),) {
///     /// Seed the random choices
///     pub seed: u64 = value("N").default("1"),
///     /// Start the search from this list
///     pub start_from: Option<TryList> as Vec<Vec<u32>> = value("FILE").key("from"),
///     search: Searching = group(),
/// }
/// ```
///
/// The fields in brackets are what a typed job must be given: they are the arguments of its `of`,
/// which leaves out all the others. A group that is declared `struct Searching => searching {…}`
/// lends its methods to each job that says `searching!(LockJob.search)`.
macro_rules! options {
    ($(
        $(#[$outer:meta])*
        $visibility:vis struct $name:ident
        $(($($(#[doc = $told:literal])* $given:ident: $kind:ty = $asked:expr,)*))?
        $(=> $lender:ident)?
        { $($fields:tt)* }
    )+) => {$(
        $crate::ask::option::options! {
            @struct [$(#[$outer])* $visibility struct] $name
            [$($($(#[doc = $told])* $given: $kind = $asked,)*)?] $($fields)*
        }
        $crate::ask::option::options! { @of $name [$(($($given: $kind),*))?] $($fields)* }
        $crate::ask::option::options! { @methods $name [$($lender)?] $($fields)* }
    )+};

    (
        @struct [$($head:tt)*] $name:ident
        [$($(#[doc = $told:literal])* $given:ident: $kind:ty = $asked:expr,)*]
        $($(#[doc = $help:literal])* $seen:vis $field:ident: $type:ty $(as $from:ty)? = $spec:expr,)*
    ) => {
        $($head)* $name {
            $(pub(crate) $given: $kind,)*
            $(pub(crate) $field: $type,)*
        }

        const _: () = {
            use $crate::ask::keys::Keys;
            use $crate::ask::option::Field;
            use $crate::ask::spec::*;

            impl Field for $name {
                fn declare(outer: Spec, all: &mut Vec<Spec>) {
                    $(let spec = $asked.of_field(stringify!($given), concat!($($told, "\n"),*));
                    <$kind as Field>::declare(spec.within(&outer), all);)*
                    $(let spec = $spec.of_field(stringify!($field), concat!($($help, "\n"),*));
                    <$type as Field>::declare(spec.within(&outer), all);)*
                }

                fn take(_: Spec, keys: &mut Keys) -> Result<Self, $crate::Error> {
                    Ok(Self {
                        $($given: Field::take($asked.of_field(stringify!($given), ""), keys)?,)*
                        $($field: Field::take($spec.of_field(stringify!($field), ""), keys)?,)*
                    })
                }
            }
        };
    };

    (@of $name:ident [] $($fields:tt)*) => {};
    (
        @of $name:ident [($($given:ident: $kind:ty),*)]
        $($(#[doc = $help:literal])* $seen:vis $field:ident: $type:ty $(as $from:ty)? = $spec:expr,)*
    ) => {
        impl $name {
            pub(crate) fn of($($given: $kind),*) -> Self {
                #[allow(unused_imports, reason = "there may be no other field")]
                use $crate::ask::{option::unset, spec::*};
                Self {
                    $($given,)*
                    $($field: unset($spec.of_field(stringify!($field), "")),)*
                }
            }
        }
    };

    (@methods $name:ident [] $($fields:tt)*) => {
        impl $name {
            $crate::ask::option::options! { @method [] $($fields)* }
        }
    };
    (@methods $name:ident [$lender:ident] $($fields:tt)*) => {
        macro_rules! $lender {
            ($job:ident.$group:ident) => {
                impl $job {
                    $crate::ask::option::options! { @method [.$group] $($fields)* }
                }
            };
        }
        #[allow(unused_imports, reason = "the jobs may be in the same file")]
        pub(crate) use $lender;
    };

    (@method $place:tt) => {};
    (
        @method $place:tt $(#[doc = $help:literal])*
        pub $field:ident: Option<$type:ty> $(as $from:ty)? = $spec:expr, $($rest:tt)*
    ) => {
        $crate::ask::option::options! { @set $place [$($help)*] $field [$($from,)? $type] Some }
        $crate::ask::option::options! { @method $place $($rest)* }
    };
    (
        @method $place:tt $(#[doc = $help:literal])*
        pub $field:ident: $type:ty $(as $from:ty)? = $spec:expr, $($rest:tt)*
    ) => {
        $crate::ask::option::options! { @set $place [$($help)*] $field [$($from,)? $type] }
        $crate::ask::option::options! { @method $place $($rest)* }
    };
    (
        @method $place:tt $(#[doc = $help:literal])*
        $seen:vis $field:ident: $type:ty = $spec:expr, $($rest:tt)*
    ) => {
        $crate::ask::option::options! { @method $place $($rest)* }
    };
    (
        @set [$($place:tt)*] [$($help:literal)*] $field:ident [$argument:ty $(, $type:ty)?]
        $($wrap:ident)?
    ) => {
        $(#[doc = $help])*
        #[allow(rustdoc::broken_intra_doc_links, reason = "the help has defaults in brackets")]
        pub fn $field(mut self, value: $argument) -> Self {
            $(let value: $type = value.into();)?
            self $($place)* .$field = $($wrap)?(value);
            self
        }
    };
}

pub(crate) use options;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ask::value::Text;

    options! {
        struct Shared => shared {
            /// A seed
            pub seed: u64 = value("N").default("1"),
        }

        struct Sample(
            /// A size
            size: u32 = positional("N"),
        ) {
            /// A file
            pub start_from: Option<Text> as &str = value("FILE").key("from"),
            /// A switch
            pub misere: bool = switch(),
            shared: Shared = group(),
        }
    }

    shared!(Sample.shared);

    #[test]
    fn one_line_gives_the_key_the_default_and_the_method() {
        let seen = |job: Sample| {
            let from = job.start_from.map(|from| from.text);
            (job.size, from, job.misere, job.shared.seed)
        };
        let read = |json| seen(Sample::read(Keys::parse(json).unwrap()).unwrap());
        assert_eq!(seen(Sample::of(3)), (3, None, false, 1));
        assert_eq!(read(r#"{"size": 3}"#), seen(Sample::of(3)));
        assert_eq!(
            read(r#"{"size": 3, "from": "x", "misere": true, "seed": 7}"#),
            seen(Sample::of(3).start_from("x").misere(true).seed(7))
        );
    }
}
