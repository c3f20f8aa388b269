//! A table of bounds as CSV and JSON, and its comparison with a published one in words.

use std::cmp::Ordering;
use std::fmt;
use std::io::{self, Write};

use nimlock_covers::describe_lock;
use num_bigint::BigUint;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::grid::Grid;
use crate::json::{Exact, SCHEMA};
use crate::lock::table::{Cell, Table, Tally};

impl Table {
    /// The counts against the published table, and the cells that are better.
    pub(crate) fn write_comparison(&self, out: &mut dyn Write) -> io::Result<()> {
        let Some([lower, upper]) = self.tallies() else {
            return writeln!(out, "The published table has none of these cells.");
        };
        for (
            name,
            Tally {
                better,
                equal,
                worse,
            },
        ) in [("Upper", upper), ("Lower", lower)]
        {
            writeln!(
                out,
                "{name} bounds against the published table: {better} better, {equal} equal, {worse} worse."
            )?;
        }
        for cell in self
            .0
            .iter()
            .filter(|cell| cell.standing().contains(&Some(Ordering::Greater)))
        {
            let [lower, upper] = cell
                .published()
                .map(|figure| figure.map_or("?".to_owned(), BigUint::to_string));
            let (lock, ours) = (describe_lock(cell.bounds.lock()), &cell.bounds);
            writeln!(
                out,
                "- {lock}: {} to {}, published {lower} to {upper}",
                ours.lower(),
                ours.upper()
            )?;
        }
        Ok(())
    }

    pub(crate) fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let names = [
            "rings",
            "q",
            "n",
            "wrong",
            "lower",
            "upper",
            "published_lower",
            "published_upper",
        ];
        let columns = if self.tallies().is_some() { 8 } else { 6 };
        let mut csv = csv::Writer::from_writer(Vec::new());
        csv.write_record(&names[..columns])?;
        for cell in &self.0 {
            let (lock, bounds) = (cell.bounds.lock(), &cell.bounds);
            let shape = [
                lock.notation(),
                lock.common_size()
                    .map(|q| q.to_string())
                    .unwrap_or_default(),
                lock.rings().len().to_string(),
                lock.wrong().to_string(),
            ];
            let figures = [Some(bounds.lower()), Some(bounds.upper())]
                .into_iter()
                .chain(cell.published());
            let figures = figures.map(|figure| figure.map(BigUint::to_string).unwrap_or_default());
            csv.write_record(shape.into_iter().chain(figures).take(columns))?;
        }
        out.write_all(&csv.into_inner().map_err(csv::IntoInnerError::into_error)?)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        Grid::new(self)
            .write(false, &mut text)
            .map_err(|_| fmt::Error)?;
        f.write_str(String::from_utf8_lossy(&text).trim_end())
    }
}

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cell = |cell: &Cell| {
            let (lock, [lower, upper]) = (
                cell.bounds.lock(),
                cell.published().map(|figure| figure.map(Exact)),
            );
            json!({
                "rings": lock.rings(), "wrong": lock.wrong(),
                "lower": Exact(cell.bounds.lower()), "upper": Exact(cell.bounds.upper()),
                "published_lower": lower, "published_upper": upper,
            })
        };
        let comparison = self
            .tallies()
            .map(|[lower, upper]| json!({"lower": lower, "upper": upper}));
        let cells = Vec::from_iter(self.0.iter().map(cell));
        json!({"schema": SCHEMA, "cells": cells, "comparison": comparison}).serialize(serializer)
    }
}
