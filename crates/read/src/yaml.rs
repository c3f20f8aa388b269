//! YAML that holds a list, a map of maps or a block of lines.

use granit_parser::{Event, Parser, ScalarStyle, StructureStyle};
use nimlock_limits::{Limits, Pace};

use crate::lines::unmarked;
use crate::store::Span;
use crate::tree::DEEPEST;
use crate::{Aside, Error, Fault, Shape, Syntax, Tree};

/// The tree, if `text` is such YAML. Plain lines often start as YAML does, with `Title:` or `- `.
pub(crate) fn read<'a>(text: &'a str, limits: &Limits) -> Result<Option<Tree<'a>>, Error> {
    let lines = || text.lines().map(str::trim);
    let first = lines().find(|line| !line.is_empty() && !line.starts_with('#'));
    let starts_so = first.is_some_and(|first| {
        let has_key = first.ends_with(':') || first.contains(": ");
        matches!(first, "---" | "-")
            || ["%YAML", "- "].iter().any(|mark| first.starts_with(mark))
            || has_key && !first.starts_with(['{', '[', '('])
    });
    let nests = |line: &str| {
        line.starts_with([' ', '-']) || line.ends_with([']', '}', '[', '{']) || line.contains(": [")
    };
    if !starts_so || !text.lines().any(nests) {
        return Ok(None);
    }
    match parse(text, limits) {
        Err(Error::At { .. }) if !lines().any(|line| line.starts_with("- - ")) => Ok(None),
        parsed => parsed,
    }
}

fn parse<'a>(text: &'a str, limits: &Limits) -> Result<Option<Tree<'a>>, Error> {
    let (mut tree, mut pace) = (Tree::new(text, Syntax::Yaml)?, Pace::new(limits));
    // The parser may hold a token for each byte of a line before it gives an event.
    limits
        .afford(text.len() as u64 + 100 * text.lines().map(str::len).max().unwrap_or(0) as u64)?;
    let (mut open, mut line, mut has_data) = (Vec::new(), 1, false);
    for event in Parser::new_from_str(text) {
        pace.spend(64)?;
        tree.store.afford(tree.nodes.len(), limits)?;
        let (event, span) = event.map_err(|cause| Error::damaged(line, Syntax::Yaml, cause))?;
        line = span.start.line().max(1) as u32;
        match event {
            // YAML would cut Python's `[(0, 1), (1, 0)]` at every comma.
            Event::Scalar { value, .. } if value.contains('(') && !value.contains(')') => {
                return Err(Error::at(line, Fault::Unclosed));
            }
            // Nor is `{000, 111}` a map of nothing.
            Event::Scalar { .. }
                if span.is_empty() && open.last().is_some_and(|&(_, is_flow)| is_flow) =>
            {
                return Ok(None);
            }
            Event::Scalar { value, style, .. } => {
                has_data |= matches!(style, ScalarStyle::Literal { .. });
                let span = tree.store.keep(&value)?;
                tree.push(Shape::Scalar, line, span);
            }
            _ if open.len() > DEEPEST => return Err(Error::at(line, Fault::TooDeep)),
            Event::SequenceStart { .. } => {
                has_data = true;
                open.push((tree.push(Shape::List, line, Span::default()), false));
            }
            Event::MappingStart { style, .. } => {
                has_data |= !open.is_empty();
                open.push((
                    tree.push(Shape::Map, line, Span::default()),
                    style == StructureStyle::Flow,
                ));
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                open.pop().into_iter().for_each(|(at, _)| tree.close(at));
            }
            Event::Alias { .. } => {
                return Err(Error::damaged(
                    line,
                    Syntax::Yaml,
                    "an alias is not followed",
                ));
            }
            _ => {}
        }
    }
    tree.close(0);
    // A mark within a string is taken for a comment too, which loses nothing.
    for (number, line) in (1..).zip(text.lines()) {
        let comment = line
            .strip_prefix('#')
            .or_else(|| Some(line.split_once(" #")?.1));
        (tree.store).set_aside(Aside::Comment, number, unmarked(comment.unwrap_or("")))?;
    }
    Ok(has_data.then_some(tree))
}
