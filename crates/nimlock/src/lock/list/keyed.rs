//! Finding the list in JSON, YAML or brackets, and the facts that stand beside it.

use nimlock_read::{Aside, Fault, Keys, Node, Shape, Table, Tree, is_digits, plain_key, whole};

use super::facts::{Facts, Key, Matrix};
use super::polynomial::Polynomial;
use super::reader::Reader;
use super::{Layout, READING, is_among, pace, prose, refuse, source};
use crate::Error;
use crate::error::message;
use crate::lock::Symbols;
use crate::wording::quoted;

/// Keys of a list that can only be codewords, and of one that may be.
const CODEWORDS: &str =
    "tries codewords codeword words word guesses attempts combinations centers centres";
const LISTS: &str =
    "code codes solution cover covering coveringcode rows data list vectors points witness matrix";
const SYNDROMES: &str = "syndromes syndrome syndromeset";

/// Keys whose map describes the code.
const DESCRIBING: &str = "parameters params meta metadata problem instance lock space field";

/// Parts of keys that may give the size of a ring.
const OF_RINGS: &str = "symbol alphabet letter digit radix base arity colour color";

/// Parts of keys that change what a matrix means.
const CHANGING: &str = "transpos coset offset translat shift leader syndrome encod represent notation \
    exponent field identity systematic basis";

/// Parts of the keys of lists that only describe a code. Any other list may be its cosets.
const MEASURES: &str = "weight distance distribution spectrum param seed poly modulus";

/// No list is sought under more keys than this.
const DEEPEST: usize = 4;

/// A value under a key, and the map that has that key, if it is no statement's name.
#[derive(Clone, Copy)]
struct Named<'t> {
    key: &'t str,
    value: Node<'t>,
    map: Option<Node<'t>>,
}

/// The rows in a tree.
pub(super) struct Found {
    pub(super) table: Table<'static>,
    /// Whether it is one list of scalars, each of which is a row of the table.
    pub(super) is_flat: bool,
    pub(super) syndromes: Option<Table<'static>>,
}

fn is_list_name(key: &str) -> bool {
    [CODEWORDS, LISTS]
        .iter()
        .any(|names| is_among(names, &plain_key(key)))
}

/// Whether `node` is a list of more than single symbols.
fn is_table(node: Node) -> bool {
    node.items()
        .any(|item| item.text().is_none_or(|text| text.len() > 2))
}

fn gather<'t>(map: Node<'t>, depth: usize, found: &mut Vec<Named<'t>>) {
    for (key, value) in map.pairs() {
        match value.shape() {
            Shape::Map if depth < DEEPEST && !is_keyed_table(value, key) => {
                gather(value, depth + 1, found)
            }
            _ => found.push(Named {
                key,
                value,
                map: Some(map),
            }),
        }
    }
}

/// Whether the map under `key` is a table, as pandas writes one.
fn is_keyed_table(map: Node, key: &str) -> bool {
    is_list_name(key)
        && map
            .pairs()
            .all(|(key, _)| key.ends_with(|c: char| c.is_ascii_digit()))
}

/// What keys such as `ring1` or `try1` show of the level that they stand on.
fn role(map: Node) -> Option<Keys> {
    let (first, _) = map.pairs().last()?;
    let stem = plain_key(first.trim_end_matches(|c: char| c.is_ascii_digit()));
    (is_among(
        "ring pos position col column coordinate coord digit wheel dial match",
        &stem,
    )
    .then_some(Keys::Columns))
    .or(is_among("try word codeword cw w row attempt guess", &stem).then_some(Keys::Rows))
}

impl Reader<'_> {
    /// The table in `tree`, and what its keys and its source say.
    pub(super) fn find(&mut self, tree: &Tree) -> Result<Found, Error> {
        let (mut named, mut names) = (Vec::new(), Vec::new());
        for (at, statement) in tree.statements().enumerate() {
            self.meter.tick(READING)?;
            self.meter.afford(READING, 400 * at as u64)?;
            if statement
                .before
                .trim_end_matches([' ', '='])
                .ends_with("modulus")
            {
                // Sage's coefficients run from the constant term up.
                let coefficients = statement
                    .value
                    .items()
                    .take(17)
                    .map(|item| item.text()?.parse().ok());
                let own =
                    Option::from_iter(coefficients).filter(|_| statement.before.contains("GF("));
                (self.facts.polynomials)
                    .extend(own.map(|own| (Polynomial::Coefficients(own), statement.line)));
                prose::take(statement.before, statement.line, false, &mut self.facts)?;
                named.push(Named {
                    key: "modulus",
                    value: statement.value,
                    map: None,
                });
                continue;
            }
            self.source.take(statement, &mut self.facts)?;
            self.aside(Aside::Source, statement.line, statement.before);
            let (key, value) = (source::split(statement.before).0, statement.value);
            named.push(Named {
                key,
                value,
                map: None,
            });
        }
        names.extend(
            named
                .iter()
                .take(100)
                .filter_map(|named| named.key.split(' ').next_back().map(str::to_owned)),
        );
        let is_assigned = !names.is_empty();
        for (_, row) in tree
            .asides()
            .filter(|(what, _)| *what == Aside::Footer && is_assigned)
        {
            self.meter.tick(READING)?;
            source::follow(row.text(), row.line, &mut names, &mut self.facts)?;
        }
        let is_code = |map: &Node| {
            map.pairs().any(|(key, list)| {
                is_list_name(key) && list.items().any(|item| item.shape() == Shape::List)
            })
        };
        let mut root = tree
            .values()
            .only_item()
            .filter(is_code)
            .unwrap_or(tree.values());
        // `c1 = …` and `c2 = …` label rows. Other names that differ are as the keys of a map.
        let stem = |named: &Named| {
            named
                .key
                .trim_end_matches(|c: char| c.is_ascii_digit())
                .to_owned()
        };
        let mut syndromes = None;
        if root.shape() == Shape::Map {
            named.clear();
            gather(root, 0, &mut named);
            (root, syndromes) = self.choose(&named, root)?;
        } else if named
            .windows(2)
            .any(|pair| stem(&pair[0]) != stem(&pair[1]))
        {
            if named.len() != root.items().count() {
                return Err(second_list(named[0], named[1]));
            }
            (root, syndromes) = self.choose(&named, root)?;
        } else if let [only] = named[..] {
            self.name(only);
        }
        while let Some(inner) = root.only_item().filter(|inner| {
            is_table(*inner) && inner.items().all(|item| item.shape() == Shape::List)
        }) {
            root = inner;
        }
        let keys = self.keys(root);
        let table = self
            .meter
            .reading(|limits| match root.table(keys, limits) {
                Err(nimlock_read::Error::At { line, fault })
                    if matches!(fault, Fault::TwoReadings | Fault::Nested) =>
                {
                    Ok(Err((line, fault)))
                }
                table => table.map(Ok),
            })?;
        let table = table.map_err(|(line, fault)| match fault {
            Fault::Nested => refuse(
                line,
                "the file has a list of lists of tries; give one list at a time",
            ),
            _ => refuse(
                line,
                message!(
                    "each key may be a ring or a try; say which with ",
                    --layout,
                    " columns or ",
                    --layout,
                    " spaced, or give ",
                    --rings
                ),
            ),
        })?;
        self.is_turned &= root.shape() != Shape::Map;
        let syndromes = syndromes.map(|list| {
            self.meter
                .reading(|limits| list.table(Some(Keys::Rows), limits))
        });
        Ok(Found {
            is_flat: root.shape() == Shape::List && root.items().all(|item| item.text().is_some()),
            table,
            syndromes: syndromes.transpose()?,
        })
    }

    /// What the keys of a map stand for, if the options, the length or their names show it.
    fn keys(&self, map: Node) -> Option<Keys> {
        let (_, first) = map
            .pairs()
            .next()
            .filter(|_| map.get(&["data"]).is_none())?;
        let sizes = [
            map.pairs().count(),
            first.items().count() + first.pairs().count(),
        ];
        let other = |keys| {
            if keys == Keys::Rows {
                Keys::Columns
            } else {
                Keys::Rows
            }
        };
        match (
            self.written.layout,
            sizes.map(|size| self.length() == Some(size)),
        ) {
            _ if first.shape() == Shape::Scalar => Some(Keys::Rows),
            (Some(Layout::Columns), _) => Some(Keys::Columns),
            _ if sizes[0] == 1
                && first.shape() == Shape::Map
                && first.pairs().all(|(key, _)| is_digits(key)) =>
            {
                Some(Keys::Columns)
            }
            (Some(_), _) => Some(Keys::Rows),
            _ if role(map).or(role(first)).is_some() => role(map).or(role(first).map(other)),
            (None, [true, false]) => Some(Keys::Columns),
            (None, [false, true]) => Some(Keys::Rows),
            _ => None,
        }
    }

    fn name(&mut self, Named { key, value, .. }: Named) {
        self.facts.matrix = Matrix::named(key).or(self.facts.matrix);
        if is_among(CODEWORDS, &plain_key(key)) && self.facts.matrix.is_none() {
            self.facts.codewords = Some(value.line());
        }
    }

    /// The list among `all` the values of `root`, and any syndromes. The others are facts, or set aside.
    fn choose<'t>(
        &mut self,
        all: &[Named<'t>],
        root: Node<'t>,
    ) -> Result<(Node<'t>, Option<Node<'t>>), Error> {
        let syndromes = all.iter().find(|named| {
            is_among(SYNDROMES, &plain_key(named.key)) && named.value.shape() == Shape::List
        });
        let is_list = |named: &Named| match named.value.text() {
            Some(text) => is_list_name(named.key) && text.trim().contains('\n'),
            None if syndromes.is_some_and(|own| own.value == named.value) => false,
            None => is_list_name(named.key) || state(*named, &mut Facts::default()) == Ok(false),
        };
        let mut lists = Vec::new();
        for (at, named) in all.iter().enumerate() {
            pace(at, self.meter)?;
            lists.extend(is_list(named).then_some(*named));
        }
        let kind = |list: &Named| match list.key {
            "G" => Some(Matrix::Generator),
            "H" => Some(Matrix::ParityCheck),
            key => Matrix::named(key),
        };
        let wanted = self
            .written
            .matrix()
            .or(syndromes.map(|_| Matrix::ParityCheck));
        // The first of these tests that any list passes.
        let tests: [&dyn Fn(&Named) -> bool; 6] = [
            &|list| wanted.is_some() && kind(list) == wanted,
            &|list| list.key == "tries",
            &|list| is_list_name(list.key) && is_table(list.value),
            &|list| is_list_name(list.key),
            &|list| Matrix::named(list.key) == Some(Matrix::Generator),
            &|list| Matrix::named(list.key).is_some(),
        ];
        let passing =
            |test: &dyn Fn(&Named) -> bool| Vec::from_iter(lists.iter().copied().filter(test));
        let chosen = tests
            .into_iter()
            .map(passing)
            .find(|chosen| !chosen.is_empty());
        // A map of like values under other names is a table itself.
        let mut shapes = root
            .pairs()
            .map(|(key, value)| (value.shape(), is_table(value), is_digits(key)));
        let is_table = shapes.next().is_some_and(|first| {
            (first.0 != Shape::Scalar || first.2)
                && !first.1
                && (first.0 == Shape::Map || root.pairs().nth(1).is_some())
                && shapes.all(|other| other.0 == first.0)
        });
        let is_frame = root.get(&["data"]).is_some()
            && root
                .get(&["columns", "schema"])
                .is_some_and(|names| names.text().is_none());
        if chosen.is_none() && is_table && lists.len() != 1
            || is_frame
                && root
                    .pairs()
                    .all(|(key, _)| is_among("data columns schema index", key))
        {
            return Ok((root, None));
        }
        let is_numeric = |list: &Named| {
            list.value.items().all(|item| {
                item.text()
                    .is_none_or(|text| text.starts_with(char::is_numeric))
            })
        };
        let chosen = chosen.or(Some(passing(&is_numeric)).filter(|chosen| !chosen.is_empty()));
        let list = match chosen.unwrap_or(lists)[..] {
            [list] => list,
            [first, second, ..] => return Err(second_list(first, second)),
            [] => {
                return Err(Error::input(
                    "there is no list in it; put the tries in a list under the key \"tries\"",
                ));
            }
        };
        self.name(list);
        self.take_facts(all, root, list, syndromes.map(|named| named.value))?;
        Ok((list.value, syndromes.map(|named| named.value)))
    }

    fn take_facts(
        &mut self,
        all: &[Named],
        root: Node,
        list: Named,
        syndromes: Option<Node>,
    ) -> Result<(), Error> {
        let describing = root
            .pairs()
            .filter(|(key, _)| is_among(DESCRIBING, &plain_key(key)));
        let maps = Vec::from_iter(describing.take(100).map(|(_, map)| Some(map)).chain([
            None,
            Some(root),
            list.map,
        ]));
        let (field, has_prime) = (
            root.get(&["field"]),
            root.get(&["characteristic"]).is_some(),
        );
        for &named @ Named { key, value, map } in all {
            self.meter.tick(READING)?;
            let (line, plain, text) = (value.line(), plain_key(key), value.text().unwrap_or(""));

            if value == list.value || Some(value) == syndromes {
                continue;
            } else if text.starts_with("K_") || text.starts_with("K(") || text.contains("GF(") {
                prose::take(text, line, true, &mut self.facts)?;
            } else if text.contains(char::is_alphabetic) {
                prose::warnings(text, line, &mut self.facts);
            }
            let is_near = maps.contains(&map);
            if let ("order" | "size", Ok(size)) = (plain.as_str(), text.parse())
                && (map.is_some() && map == field
                    || plain == "order" && map == Some(root) && has_prime)
            {
                self.facts.set(Key::Field, (size, line))?;
            } else if !(is_near
                && (value.text().is_some() || !is_list_name(key))
                && state(named, &mut self.facts)?)
            {
                let is_off = is_among("false null none conway ~ ", &text.to_lowercase())
                    && value.text().is_some();
                if is_near
                    && !is_off
                    && value.text().is_some()
                    && (key == "R" || is_among("q n radius coveringradius wrong", &plain))
                {
                    return Err(refuse(
                        line,
                        format_args!(
                            "{} is {}, which is no number; mend it, or leave it out",
                            quoted(key),
                            quoted(text)
                        ),
                    ));
                }
                let has_part = |parts: &str| parts.split(' ').any(|part| plain.contains(part));
                let is_other_matrix =
                    matches!(key, "G" | "H") || Matrix::named(key).is_some() || is_list_name(key);
                let is_numbers = value
                    .items()
                    .next()
                    .is_some_and(|item| item.text().is_none_or(is_digits));
                if is_near && is_digits(text) && has_part(OF_RINGS) {
                    (self.facts.about_rings).get_or_insert_with(|| (key.to_owned(), line));
                }
                self.facts.has_more |= !is_other_matrix;
                if !is_off && has_part(CHANGING)
                    || is_numbers && !is_other_matrix && !has_part(MEASURES)
                {
                    self.facts.doubt(key, line);
                }
                prose::warnings(if is_off { "" } else { key }, line, &mut self.facts);
                self.aside(Aside::Keys, line, key);
            }
        }
        if ["rings", "wrong", "tries"]
            .iter()
            .all(|key| root.get(&[key]).is_some())
        {
            // This is nimlock's own.
            let text = |key| {
                root.get(&[key])
                    .and_then(Node::text)
                    .filter(|text| *text != "null")
            };
            self.facts.symbols = Some(Symbols::from_number(0));
            self.facts.tolerance = text("tolerance").map_or(Ok(0), crate::number::whole)?;
            [self.facts.known, self.facts.tried] =
                ["known", "tried"].map(|key| text(key).map(str::to_owned));
            self.asides
                .retain(|(_, _, key)| !is_among("schema tolerance known tried", key));
        }
        Ok(())
    }
}

/// Takes a key with a scalar or a short list for a fact, if it is one.
fn state(Named { key, value, .. }: Named, facts: &mut Facts) -> Result<bool, Error> {
    let Some(texts) = value
        .items()
        .nth(1000)
        .is_none()
        .then(|| value.texts())
        .flatten()
    else {
        return Ok(false);
    };
    let texts = Vec::from_iter(
        texts
            .into_iter()
            .map(|text| whole(text).unwrap_or(text.into())),
    );
    facts.state(
        key,
        &Vec::from_iter(texts.iter().map(AsRef::as_ref)),
        value.line(),
        false,
    )
}

fn second_list(first: Named, second: Named) -> Error {
    refuse(
        second.value.line(),
        format_args!(
            "{} is a second list, after {} on line {}; keep one, or call the right one \"tries\"",
            quoted(second.key),
            quoted(first.key),
            first.value.line()
        ),
    )
}
