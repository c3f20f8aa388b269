//! A picture of three rings: the cube with the three arms of each try, and its layers.

use std::fmt::{self, Display, Formatter};

use super::{Lock, LockAnswer, Symbols};
use crate::Error;
use crate::error::message;
use crate::svg::{self, Escaped};
use crate::wording::counted;

/// Past this many symbols on a ring, a picture shows nothing.
const LARGEST_RING: u32 = 32;

const WIDTH: f64 = 960.0;
const MARGIN: f64 = 24.0;

/// The colour of an arm along each ring, told apart by colour-blind readers too (Okabe and Ito).
const ARMS: [&str; 3] = ["#0072b2", "#009e73", "#e69f00"];
const PALE_ARMS: [&str; 3] = ["#a9d1ea", "#a6dfcb", "#f8dc9f"];

pub(crate) struct Cube<'a> {
    sizes: [u32; 3],
    tries: Vec<[u32; 3]>,
    symbols: &'a Symbols,
    title: String,
}

/// An oblique view of the cube, with layer 1 at the bottom.
struct View {
    centre: [f64; 2],
    unit: f64,
    sizes: [f64; 3],
}

impl View {
    fn at(&self, point: [f64; 3]) -> [f64; 2] {
        let [x, y, z] = [0, 1, 2].map(|ring| (point[ring] - self.sizes[ring] / 2.0) * self.unit);
        [
            self.centre[0] + 0.94 * x + 0.53 * y,
            self.centre[1] + 0.17 * x - 0.36 * y - 0.92 * z,
        ]
    }

    /// The line through `point` along `ring`, from wall to wall.
    fn line(
        &self,
        f: &mut Formatter,
        point: [f64; 3],
        ring: usize,
        style: impl Display,
    ) -> fmt::Result {
        let [[x1, y1], [x2, y2]] = [0.0, self.sizes[ring]].map(|end| {
            let mut point = point;
            point[ring] = end;
            self.at(point)
        });
        writeln!(f, r#"<path d="M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}" {style}/>"#)
    }
}

impl<'a> Cube<'a> {
    /// Refuses a lock that cannot be drawn.
    pub(crate) fn sizes(lock: &Lock) -> Result<[u32; 3], Error> {
        let sizes = <[u32; 3]>::try_from(lock.rings())
            .ok()
            .filter(|sizes| lock.wrong() == 1 && sizes.iter().all(|&q| q <= LARGEST_RING));
        sizes.ok_or_else(|| {
            Error::input(message!(--svg, " draws three rings of at most {LARGEST_RING} symbols, two of which must match; leave it out for this lock"))
        })
    }

    pub(crate) fn new(answer: &'a LockAnswer) -> Result<Self, Error> {
        // Before the tries are listed, since a lock that cannot be drawn may have very many.
        Self::sizes(&answer.lock)?;
        let title = format!(
            "{} any {}",
            counted(answer.size(), "try opens", "tries open"),
            answer.lock
        );
        Self::of_tries(&answer.lock, &answer.tries(), &answer.symbols, title)
    }

    /// The tries must fit the lock.
    pub(super) fn of_tries(
        lock: &Lock,
        tries: &[Vec<u32>],
        symbols: &'a Symbols,
        title: String,
    ) -> Result<Self, Error> {
        Ok(Self {
            sizes: Self::sizes(lock)?,
            tries: tries.iter().map(|t| [t[0], t[1], t[2]]).collect(),
            symbols,
            title,
        })
    }

    fn cube(
        &self,
        f: &mut Formatter,
        centre: [f64; 2],
        tries: &[[u32; 3]],
        caption: &str,
    ) -> fmt::Result {
        let sizes = self.sizes.map(f64::from);
        let view = View {
            centre,
            unit: 235.0 / sizes.into_iter().fold(1.0, f64::max),
            sizes,
        };
        for (ring, corner) in (0..3).flat_map(|ring| (0..8).map(move |corner| (ring, corner))) {
            if corner >> ring & 1 == 0 {
                let point = [0, 1, 2].map(|axis| f64::from(corner >> axis & 1) * sizes[axis]);
                view.line(f, point, ring, r##"stroke="#888""##)?;
            }
        }
        let middle = |attempt: &[u32; 3]| attempt.map(|symbol| f64::from(symbol) + 0.5);
        let (width, opacity) = if tries.len() == 1 {
            (6.0, 1.0)
        } else {
            ((view.unit / 16.0).clamp(0.4, 2.5), 0.5)
        };
        for attempt in tries {
            for (ring, colour) in ARMS.iter().enumerate() {
                let style = format_args!(
                    r#"stroke="{colour}" stroke-width="{width:.1}" opacity="{opacity}""#
                );
                view.line(f, middle(attempt), ring, style)?;
            }
        }
        for attempt in tries {
            let ([x, y], label) = (view.at(middle(attempt)), self.symbols.show(attempt));
            let radius = (view.unit / 6.0).clamp(1.5, 7.0).max(width * 1.3);
            writeln!(
                f,
                r##"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="#222" stroke="#fff"><title>{}</title></circle>"##,
                Escaped(&label)
            )?;
        }
        for (ring, along, [right, down]) in [
            (1, [0.5, 0.0, 0.0], [-20.0, 22.0]),
            (2, [1.0, 0.5, 0.0], [32.0, 16.0]),
            (3, [0.0, 0.0, 0.5], [-26.0, 0.0]),
        ] {
            let [x, y] = view.at([0, 1, 2].map(|axis| along[axis] * sizes[axis]));
            svg::text(
                f,
                [x + right, y + down],
                "middle",
                13,
                &format!("ring {ring}"),
            )?;
        }
        svg::text(f, [centre[0], centre[1] + 205.0], "middle", 15, caption)
    }

    /// One symbol of ring 3: its tries, and for every other cell the arm that reaches it.
    fn layer(
        &self,
        f: &mut Formatter,
        layer: u32,
        [left, top]: [f64; 2],
        cell: f64,
    ) -> fmt::Result {
        svg::text(
            f,
            [left, top - 6.0],
            "start",
            13,
            &format!("ring 3 at {}", self.symbols.label(2, layer)),
        )?;
        for (x, y) in (0..self.sizes[0]).flat_map(|x| (0..self.sizes[1]).map(move |y| (x, y))) {
            let secret = [x, y, layer];
            let along = |ring: usize| {
                self.tries
                    .iter()
                    .any(|t| (0..3).all(|r| r == ring || t[r] == secret[r]))
            };
            let fill = (0..3)
                .find(|&ring| along(ring))
                .map_or("#fff", |ring| PALE_ARMS[ring]);
            let (x, y) = (
                left + f64::from(x) * cell,
                top + f64::from(self.sizes[1] - 1 - y) * cell,
            );
            writeln!(
                f,
                r##"<rect x="{x:.0}" y="{y:.0}" width="{cell}" height="{cell}" fill="{fill}" stroke="#fff"/>"##
            )?;
            if self.tries.contains(&secret) {
                let (x, y, radius) = (x + cell / 2.0, y + cell / 2.0, cell * 0.34);
                writeln!(
                    f,
                    r##"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="#222"/>"##
                )?;
            }
        }
        Ok(())
    }
}

impl Display for Cube<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        const LAYERS_TOP: f64 = 570.0;
        let cell = (205.0 / f64::from(self.sizes[0].max(self.sizes[1])))
            .floor()
            .min(36.0);
        let pitch = [
            (cell * f64::from(self.sizes[0])).max(90.0) + 26.0,
            cell * f64::from(self.sizes[1]) + 38.0,
        ];
        let across = ((WIDTH - 2.0 * MARGIN + 26.0) / pitch[0]) as u32;
        svg::open(
            f,
            [
                WIDTH,
                LAYERS_TOP + f64::from(self.sizes[2].div_ceil(across)) * pitch[1],
            ],
            &self.title,
        )?;
        let first = self.symbols.show(&self.tries[0]);
        self.cube(
            f,
            [WIDTH * 0.26, 250.0],
            &self.tries[..1],
            &format!("The try {first} opens an L with three arms"),
        )?;
        self.cube(
            f,
            [WIDTH * 0.74, 250.0],
            &self.tries,
            "Together the arms fill the cube",
        )?;
        let note = "The layers, with ring 1 across and ring 2 upwards. A dot is a try, and a colour is the arm that opens the cell:";
        svg::text(f, [MARGIN, 500.0], "start", 15, note)?;
        for (ring, colour) in PALE_ARMS.iter().enumerate() {
            let left = MARGIN + 170.0 * ring as f64;
            writeln!(
                f,
                r#"<rect x="{left}" y="513" width="16" height="16" fill="{colour}"/>"#
            )?;
            svg::text(
                f,
                [left + 22.0, 526.0],
                "start",
                13,
                &format!("ring {} is wrong", ring + 1),
            )?;
        }
        for layer in 0..self.sizes[2] {
            let corner = [
                MARGIN + f64::from(layer % across) * pitch[0],
                LAYERS_TOP + f64::from(layer / across) * pitch[1],
            ];
            self.layer(f, layer, corner, cell)?;
        }
        svg::close(f)
    }
}
