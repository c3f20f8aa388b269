use super::*;

const LIMITS: &nimlock_limits::Limits = &nimlock_limits::Limits::NONE;

fn assert_sound(entry: &Entry) {
    assert_eq!(entry.lock, entry.lock.standard());
    if entry.kind == Kind::Array {
        let (array, strength) = (entry.array().unwrap(), entry.lock.matching());
        assert_eq!(
            array.check(entry.lock.rings().len(), strength),
            Ok(()),
            "{entry}"
        );
        return assert_eq!(array.size(strength), entry.size.into());
    }
    let cover = entry.cover().unwrap();
    assert_eq!(cover.check(LIMITS), Ok(()), "{entry}");
    if let (Some((ring, counts)), nimlock_verify::construction::Step::Cosets(cosets)) =
        (&entry.normal, cover.step())
    {
        assert_eq!(cosets.check_normal(*ring, LIMITS), Ok(()), "{entry}");
        assert_eq!(
            cosets.tally(*ring),
            Some(counts.iter().map(|&count| count.into()).collect())
        );
    }
}

#[test]
fn every_stored_cover_and_array_passes_the_checker() {
    let text = include_str!("../../atlas/covers.tsv");
    assert!(text.len() < 4_000_000);
    assert_eq!(Atlas::embedded().to_string(), text);
    Atlas::embedded().entries().for_each(assert_sound);
}

const VERSION_1: &str = include_str!("../../atlas/sample-version-1.tsv");

#[test]
fn opens_a_file_of_version_1() {
    let atlas = Atlas::parse(VERSION_1).unwrap();
    assert_eq!(atlas.entries().count(), VERSION_1.lines().count() - 1);
    atlas.entries().for_each(assert_sound);
}

#[test]
fn opens_a_file_of_version_2() {
    let text = include_str!("../../atlas/sample-version-2.tsv");
    let atlas = Atlas::parse(text).unwrap();
    assert_eq!(atlas.to_string(), text);
    atlas.entries().for_each(assert_sound);
}

#[test]
fn names_the_line_that_is_damaged() {
    assert_eq!(Atlas::parse("nimlock atlas 3\n").err(), Some(1));
    assert_eq!(
        Atlas::parse(&VERSION_1.replacen("cover\t", "cover ", 1)).err(),
        Some(2)
    );
}

#[test]
fn a_cover_that_is_left_out_is_fetched_and_until_then_is_not_known() {
    let line = VERSION_1.lines().nth(2).unwrap();
    let text = format!("nimlock atlas 1\n{}\t\n", line.rsplit_once('\t').unwrap().0);
    let (atlas, lock) = (
        Atlas::parse(&text).unwrap(),
        Entry::parse(line).unwrap().lock,
    );
    assert!(atlas.get(Kind::Cover, &lock).is_none());
    stored::supply(|path| (path == "covers.tsv").then(|| VERSION_1.into()));
    assert_sound(atlas.get(Kind::Cover, &lock).unwrap());
}
