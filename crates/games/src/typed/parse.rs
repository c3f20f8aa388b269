//! From tokens to rules.
//!
//! ```text
//! rule   = part "->" result clause…
//! result = "nothing", or parts with commas between them
//! part   = EXPR  |  [KIND] "(" EXPR, … ")"  |  [KIND] "{" EXPR, … "}"
//! clause = "for" NAME "in" values  |  "if" EXPR
//! values = EXPR ".." EXPR  |  "[" EXPR, … "]"  |  "divisors(" EXPR ")"  |  "digits(" EXPR ")"
//! ```
//!
//! Operators bind as in Python.

use super::operator::{FUNCTIONS, Operator};
use super::part::{Kind, MOST_NUMBERS};
use super::source::{Place, Source, Token};
use super::syntax::{Among, Clause, Expression, Form, Rule};

/// Whatever walks an expression recurses, so this bounds its stack.
const DEEPEST: usize = 250;

/// The most loops in a rule.
pub(super) const MOST_LOOPS: usize = 8;

/// The most clauses in a rule, parts in a result, and kinds in a game.
const MOST_ITEMS: usize = 64;

/// A rule is compiled for each order of the numbers in braces.
const MOST_FREE_NUMBERS: usize = 6;

const KEYWORDS: [&str; 9] = [
    "for", "in", "if", "and", "or", "not", "nothing", "divisors", "digits",
];

/// How tightly comparisons bind.
const COMPARISON: u8 = 7;

const INFIXES: [(&str, u8, Operator); 18] = [
    ("||", 1, Operator::Or),
    ("or", 1, Operator::Or),
    ("&&", 3, Operator::And),
    ("and", 3, Operator::And),
    ("==", COMPARISON, Operator::Equal),
    ("!=", COMPARISON, Operator::Unequal),
    ("<=", COMPARISON, Operator::AtMost),
    (">=", COMPARISON, Operator::AtLeast),
    ("<", COMPARISON, Operator::Less),
    (">", COMPARISON, Operator::More),
    ("|", 9, Operator::BitOr),
    ("&", 11, Operator::BitAnd),
    ("+", 13, Operator::Plus),
    ("-", 13, Operator::Minus),
    ("*", 15, Operator::Times),
    ("/", 15, Operator::Quotient),
    ("%", 15, Operator::Remainder),
    ("**", 19, Operator::Power),
];

type Parsed<T = Expression> = Result<T, String>;

struct Parser<'a> {
    source: &'a Source,
    tokens: Vec<Token<'a>>,
    at: usize,
    /// The names that may be used here.
    names: Vec<String>,
    /// Each kind, where it first stands, and whether it has a rule.
    kinds: Vec<(Kind, Place, bool)>,
    nesting: usize,
}

/// The kinds and the rules of a game, or where and why the text is none.
pub(super) fn parse(source: &Source) -> Parsed<(Vec<Kind>, Vec<Rule>)> {
    let mut parser = Parser {
        source,
        tokens: source.tokens(),
        at: 0,
        names: Vec::new(),
        kinds: Vec::new(),
        nesting: 0,
    };
    let rules = match source.is_condition {
        true => vec![parser.condition()?],
        false => parser.rules()?,
    };
    Ok((parser.kinds.into_iter().map(|kind| kind.0).collect(), rules))
}

fn is_name(token: &Token) -> bool {
    token
        .text
        .starts_with(|c: char| c.is_alphabetic() || c == '_')
        && !KEYWORDS.iter().any(|word| token.is(word))
}

fn function(token: &Token) -> Option<(Operator, usize)> {
    let found = FUNCTIONS.iter().find(|function| token.is(function.0));
    found.map(|&(_, operator, arguments)| (operator, arguments))
}

/// `1000`, `1_000` or `1e3`.
fn number(token: &Token) -> Option<i64> {
    let text = token.text.replace('_', "");
    let (digits, zeros) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    (digits.parse::<i64>().ok()?).checked_mul(10i64.checked_pow(zeros.parse().ok()?)?)
}

fn leaf(form: Form, place: Place) -> Expression {
    let depth = 0;
    Expression { form, place, depth }
}

impl<'a> Parser<'a> {
    fn next(&self) -> &Token<'a> {
        self.ahead(0)
    }

    fn ahead(&self, tokens: usize) -> &Token<'a> {
        &self.tokens[(self.at + tokens).min(self.tokens.len() - 1)]
    }

    fn eat(&mut self, text: &str) -> bool {
        let is_next = self.next().is(text);
        self.at += usize::from(is_next);
        is_next
    }

    /// From the start of the token `first` to the end of the last one read.
    fn since(&self, first: usize) -> Place {
        self.tokens[first].place.start..self.tokens[self.at - 1].place.end
    }

    fn refuse<T>(&self, cause: &str) -> Parsed<T> {
        Err(self.source.mistake(&self.next().place, cause))
    }

    /// Refuses what follows a complete expression.
    fn unexpected<T>(&self, otherwise: &str) -> Parsed<T> {
        self.refuse(match self.next().text {
            "=" => "write == to compare, and a..b for a range with both its ends",
            "^" => "write pow(a, b) for a power, or xor(a, b)",
            "." => "all numbers are whole; write 2*k <= n for k <= 0.5*n",
            "->" => "a new rule starts after ; or on a new line",
            _ => otherwise,
        })
    }

    fn expect(&mut self, text: &str, otherwise: &str) -> Parsed<()> {
        match self.eat(text) {
            true => Ok(()),
            false => self.unexpected(otherwise),
        }
    }

    fn end(&self, otherwise: &str) -> Parsed<()> {
        match self.next().text {
            "" => Ok(()),
            ";" if !self.source.is_condition => Ok(()),
            ")" | "]" | "}" => self.refuse("this bracket was never opened"),
            _ => self.unexpected(otherwise),
        }
    }

    /// `take-if:C` is `n -> n-k for k in 1..n if C`.
    fn condition(&mut self) -> Parsed<Rule> {
        self.names = vec!["n".to_owned(), "k".to_owned()];
        let test = self.expression(0)?;
        self.end("an operator, such as && or ==, must come here")?;
        if !test.is_condition() {
            let cause =
                "this is a number, not a condition; compare it with another, as in n % k == 0";
            return Err(self.source.mistake(&test.place, cause));
        }
        let [n, k, one] =
            [Form::Name(0), Form::Name(1), Form::Number(1)].map(|form| leaf(form, 0..0));
        Ok(Rule {
            kind: self.kind(String::new(), 1, false, 0..0)?,
            names: self.names.clone(),
            result: vec![(0, vec![self.applied(Operator::Minus, n.clone(), k, 0..0)?])],
            clauses: vec![Clause::For(Among::Range(one, n)), Clause::If(test)],
        })
    }

    fn rules(&mut self) -> Parsed<Vec<Rule>> {
        let mut rules = Vec::new();
        loop {
            while self.eat(";") {}
            if self.next().ends_rule() && !rules.is_empty() {
                break;
            }
            rules.push(self.rule()?);
        }
        let Some((kind, place, _)) = self.kinds.iter().find(|kind| !kind.2) else {
            return Ok(rules);
        };
        let (new, first) = (kind.write('a'..), self.kinds[0].0.write('a'..));
        let cause = format!(
            "no rule starts with {new}; write one, such as `{new} -> nothing if 0` for a part with \
             no move, or leave a part such as {first}"
        );
        Err(self.source.mistake(place, &cause))
    }

    fn rule(&mut self) -> Parsed<Rule> {
        self.names.clear();
        let (kind, _) = self.part(Self::declare)?;
        self.kinds[kind].2 = true;
        self.expect(
            "->",
            "-> must come here; on its left stand only names, as in (a, b) -> (a-1, b)",
        )?;
        // The result uses the names of loops that are still to come.
        let own = self.names.len();
        let rest = self.tokens[self.at..]
            .windows(2)
            .take_while(|pair| !pair[0].ends_rule());
        let loops = rest.filter(|pair| pair[0].is("for"));
        self.names.extend(loops.map(|pair| pair[1].text.to_owned()));
        let mut result = Vec::new();
        if !self.eat("nothing") {
            result = self.items(MOST_ITEMS, "parts in a result", |parser| {
                parser.part(|parser| parser.expression(0))
            })?;
        }
        self.names.truncate(own);
        let mut clauses = Vec::new();
        while self.next().is("for") || self.next().is("if") {
            let is_full = self.next().is("for") && self.names.len() == own + MOST_LOOPS;
            if is_full || clauses.len() == MOST_ITEMS {
                return self.refuse(&format!(
                    "a rule has at most {MOST_LOOPS} loops and {MOST_ITEMS} clauses; use fewer"
                ));
            }
            clauses.push(self.clause()?);
        }
        self.end("an operator, `for`, `if` or the end of the rule must come here")?;
        Ok(Rule {
            kind,
            names: self.names.clone(),
            result,
            clauses,
        })
    }

    fn clause(&mut self) -> Parsed<Clause> {
        if !self.eat("for") {
            self.at += 1;
            return self.expression(0).map(Clause::If);
        }
        self.declare()?;
        let name = self.names.pop();
        self.expect("in", "`in` must come here, as in `for k in 1..n`")?;
        let among = self.among()?;
        self.names.extend(name);
        Ok(Clause::For(among))
    }

    fn declare(&mut self) -> Parsed {
        let token = self.next().clone();
        if !is_name(&token) || function(&token).is_some() {
            return self.refuse(
                "a name of your own must come here, as n and k do in `n -> n-k for k in 1..3`",
            );
        } else if self.names.iter().any(|name| name == token.text) {
            return self.refuse(
                "this name is already in use; choose another, and compare the two with `if`",
            );
        }
        self.at += 1;
        self.names.push(token.text.to_owned());
        Ok(leaf(Form::Name(self.names.len() - 1), token.place))
    }

    /// At most `most` items, with commas between them.
    fn items<T>(
        &mut self,
        most: usize,
        what: &str,
        item: impl Fn(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            if items.len() == most {
                return self.refuse(&format!("there are at most {most} {what}; use fewer"));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Whether the round bracket that comes next holds a list, and so is no arithmetic.
    fn opens_list(&self) -> bool {
        let mut open = 0;
        for token in &self.tokens[self.at..] {
            match token.text {
                "(" | "[" | "{" => open += 1,
                ")" | "]" | "}" => open -= 1,
                "," if open == 1 => return true,
                _ => {}
            }
            if open == 0 || token.ends_rule() {
                break;
            }
        }
        false
    }

    fn part(&mut self, number: fn(&mut Self) -> Parsed) -> Parsed<(usize, Vec<Expression>)> {
        let (first, token) = (self.at, self.next().clone());
        let has_name = is_name(&token)
            && function(&token).is_none()
            && matches!(self.ahead(1).text, "(" | "{");
        let name = if has_name { token.text } else { "" }.to_lowercase();
        self.at += usize::from(has_name);
        let is_list = has_name || self.names.is_empty() || self.opens_list();
        let is_free = self.eat("{");
        let numbers = if is_free {
            let numbers = self.items(MOST_FREE_NUMBERS, "numbers in braces", number)?;
            self.expect("}", "a comma or a closing brace must come here")?;
            numbers
        } else if is_list && self.eat("(") {
            let numbers = self.items(MOST_NUMBERS, "numbers in a part", number)?;
            self.expect(")", "a comma or a closing bracket must come here")?;
            numbers
        } else {
            vec![number(self)?]
        };
        Ok((
            self.kind(name, numbers.len(), is_free, self.since(first))?,
            numbers,
        ))
    }

    fn kind(
        &mut self,
        name: String,
        numbers: usize,
        in_braces: bool,
        place: Place,
    ) -> Parsed<usize> {
        let kind = Kind {
            name,
            numbers,
            is_free: in_braces && numbers > 1,
        };
        if let Some(known) = self.kinds.iter().position(|known| known.0 == kind) {
            return Ok(known);
        } else if self.kinds.len() == MOST_ITEMS {
            let cause = format!("there are at most {MOST_ITEMS} kinds of part; use fewer");
            return Err(self.source.mistake(&place, &cause));
        }
        self.kinds.push((kind, place, false));
        Ok(self.kinds.len() - 1)
    }

    fn among(&mut self) -> Parsed<Among> {
        if self.eat("[") {
            let items = self.items(usize::MAX, "", |parser| parser.expression(0))?;
            self.expect(
                "]",
                "a comma or ] must come here; a range has no brackets, as in 1..n",
            )?;
            Ok(Among::List(items))
        } else if self.eat("divisors") {
            Ok(Among::Divisors(self.arguments(1)?.0))
        } else if self.eat("digits") {
            Ok(Among::Digits(self.arguments(1)?.0))
        } else {
            const FORMS: &str = "after `in` comes 1..n, [1, 3, 4], divisors(n) or digits(n)";
            if self.next().is("{") || self.next().is("range") {
                return self.refuse(FORMS);
            }
            let low = self.expression(COMPARISON + 1)?;
            self.expect("..", FORMS)?;
            Ok(Among::Range(low, self.expression(COMPARISON + 1)?))
        }
    }

    fn node(&self, form: Form, place: Place, below: usize) -> Parsed {
        let depth = below + 1;
        match depth > DEEPEST {
            true => self.too_deep(),
            false => Ok(Expression { form, place, depth }),
        }
    }

    fn too_deep(&self) -> Parsed {
        self.refuse(&format!(
            "an expression is at most {DEEPEST} brackets or operators deep; simplify it"
        ))
    }

    fn applied(&self, operator: Operator, a: Expression, b: Expression, place: Place) -> Parsed {
        let below = a.depth.max(b.depth);
        self.node(Form::Applied(operator, Box::new([a, b])), place, below)
    }

    /// An expression whose operators bind at least this tightly.
    fn expression(&mut self, least: u8) -> Parsed {
        self.nesting += 1;
        if self.nesting > DEEPEST {
            return self.too_deep();
        }
        let first = self.at;
        let (mut left, mut has_compared) = (self.operand()?, false);
        loop {
            let is_membership =
                self.next().is("in") || (self.next().is("not") && self.ahead(1).is("in"));
            let infix = INFIXES.iter().find(|infix| self.next().is(infix.0));
            let power = infix
                .map(|infix| infix.1)
                .or(is_membership.then_some(COMPARISON));
            let Some(power) = power.filter(|&power| power >= least) else {
                self.nesting -= 1;
                return Ok(left);
            };
            if std::mem::replace(&mut has_compared, power == COMPARISON) && power == COMPARISON {
                return self.refuse(
                    "comparisons cannot be chained; join them with &&, as in 1 < k && k < n",
                );
            }
            left = match infix {
                Some(&(_, _, operator)) => {
                    self.at += 1;
                    let right = self.expression(power + u8::from(operator != Operator::Power))?;
                    self.applied(operator, left, right, self.since(first))?
                }
                None => self.membership(left, first)?,
            };
        }
    }

    fn membership(&mut self, member: Expression, first: usize) -> Parsed {
        let is_denied = self.eat("not");
        self.at += 1;
        let among = self.among()?;
        let below = member.depth.max(match &among {
            Among::Range(low, high) => low.depth.max(high.depth),
            Among::List(items) => items.iter().map(|item| item.depth).fold(0, usize::max),
            Among::Divisors(of) | Among::Digits(of) => of.depth,
        });
        let test = self.node(
            Form::In(Box::new((member, among))),
            self.since(first),
            below,
        )?;
        match is_denied {
            true => self.applied(
                Operator::Equal,
                leaf(Form::Number(0), 0..0),
                test,
                self.since(first),
            ),
            false => Ok(test),
        }
    }

    fn operand(&mut self) -> Parsed {
        const PREFIXES: [(&str, u8, Operator); 3] = [
            ("not", 5, Operator::Equal),
            ("!", 17, Operator::Equal),
            ("-", 17, Operator::Minus),
        ];
        let first = self.at;
        if let Some(&(_, power, operator)) = PREFIXES.iter().find(|prefix| self.eat(prefix.0)) {
            let inner = self.expression(power)?;
            self.applied(
                operator,
                leaf(Form::Number(0), 0..0),
                inner,
                self.since(first),
            )
        } else if self.eat("(") {
            let inner = self.expression(0)?;
            self.expect(")", "a closing bracket must come here")?;
            Ok(inner)
        } else if let Some((operator, count)) = function(self.next()) {
            self.at += 1;
            let (a, b) = self.arguments(count)?;
            self.applied(operator, a, b, self.since(first))
        } else {
            let form = self.word()?;
            self.at += 1;
            Ok(leaf(form, self.since(first)))
        }
    }

    /// The number or name that comes next.
    fn word(&self) -> Parsed<Form> {
        let token = self.next();
        if token.text.starts_with(|c: char| c.is_ascii_digit()) {
            let unread = || self.refuse("write a whole number below 2^63, and products as 2*k");
            return number(token).map_or_else(unread, |number| Ok(Form::Number(number)));
        }
        let exact = self.names.iter().position(|name| name == token.text);
        let alike = Vec::from_iter((0..self.names.len()).filter(|&at| token.is(&self.names[at])));
        let names = self.names.join(" or ");
        match (exact, &alike[..]) {
            _ if !is_name(token) => self.refuse(&format!("a number, {names} must come here")),
            (Some(name), _) | (None, &[name]) => Ok(Form::Name(name)),
            _ => self.refuse(&format!(
                "nothing here is called {}; the names are {}, and the functions {}",
                self.source.excerpt(&token.place),
                self.names.join(", "),
                FUNCTIONS.map(|function| function.0).join(", "),
            )),
        }
    }

    /// One or two arguments in brackets. A missing second is 0.
    fn arguments(&mut self, count: usize) -> Parsed<(Expression, Expression)> {
        self.expect("(", "a function needs brackets, as in gcd(n, k)")?;
        let (first, mut second) = (self.expression(0)?, leaf(Form::Number(0), 0..0));
        if count == 2 {
            self.expect(",", "this function takes two numbers, as in gcd(n, k)")?;
            second = self.expression(0)?;
        }
        self.expect(")", "a closing bracket must come here")?;
        Ok((first, second))
    }
}
