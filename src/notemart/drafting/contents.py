"""Says whether a table's rows are measurements, codes or text, and maps them to those inputs."""

from notemart.drafting.clock import row_time_sql
from notemart.drafting.profiles import MOST, Profile, share
from notemart.drafting.rows import RowTable
from notemart.drafting.sql import identifier, literal
from notemart.drafting.views import Mapping
from notemart.inputs.settings import InputName

ICD_10_ONLY = r"\b[a-df-uw-z]\d[\dab]"  # E and V also start codes of ICD-9
PREFIXED_ICD = "^icd-?(9|10)(-?cm)?:"
ICD_SYSTEMS = {False: {"9": "icd9cm", "10": "icd10cm"}, True: {"9": "icd9proc", "10": "icd10pcs"}}  # by is_procedure
TIME_COLUMNS: dict[InputName, str] = {"notes": "written_at", "codes": "coded_at", "measurements": "measured_at"}
FEWEST_NAMES = 10  # that make a column of names, such as drugs, worth reading as text
WORDS_OF_PROSE = 5
NOT_A_RESULT = ("money", "row", "reference", "duration", "system", "code", "kind", "time", "offset", "origin")


def map_contents(rows: RowTable, time: Profile | None) -> list[Mapping]:
    """`time` is the column that dates the rows."""
    free = [column for column in rows.free if column is not time and not column.is_time]
    name = rows.table.name
    if name == "notes" or "text" in rows.table.columns:
        found = [_notes(rows, free, time)]
    elif (
        time
        and not rows.table.heading.has("code", "diagnosis", "procedure")
        and (measurements := _long_measurements(rows, free, time))
    ):
        found = [*measurements]
    else:
        code = _code_column(rows, free)
        title = _title(rows, free, code) if code else None
        found = [_codes(rows, free, code, title) if code else None]
        found.append(None if title else _notes(rows, [column for column in free if column is not code], time))
        if time and not code and not _name_column(rows, free):
            found.append(_wide_measurements(rows, free))

    mappings = [mapping for mapping in found if mapping]
    for mapping in mappings:
        mapping.columns |= rows.owner_columns
        mapping.require(*rows.owners)
        if time:
            mapping.columns[TIME_COLUMNS[mapping.input]] = row_time_sql(rows.view, time)
            if mapping.input == "measurements":
                mapping.require(time)
    return mappings


def _long_measurements(rows: RowTable, free: list[Profile], time: Profile) -> list[Mapping]:
    """A row for each result, with its test's name. In a table of all facts, the other rows are notes or codes."""
    name, unit = _name_column(rows, free), _unit_column(free)
    numbers = [column for column in free if column.numeric_share >= 0.3 and _could_be_result(rows, column)]
    values = [column for column in numbers if column.heading.has("value")]
    if not values and len(numbers) == 1 and unit and not unit.heading.has("unit"):  # known by its cells alone
        values = numbers
    if values and not name:
        names = [column for column in free if column is not unit and column not in values and not column.is_unique]
        names = [column for column in names if column.is_wording or column.heading.has("name", "code")]
        has_value = values[0].cells.is_not_null()
        names = [column for column in names if share(column.cells.filter(has_value).is_not_null()) >= MOST]
        name = max(names, key=lambda column: column.distinct, default=None) if len(values) == 1 else None
    if not (name and values):
        return []
    value = max(
        values, key=lambda column: (column.name == "value" and rows.table.name == "measurements", column.numeric_share)
    )
    columns = {"name": _unambiguous(rows, name), "value": value.sql}
    if unit:
        columns["unit"] = identifier(unit.name)
    mapping = Mapping("measurements", rows.view, columns)
    mapping.require(name)
    if others := _other_facts(rows, free, value, time):
        mapping.require(value)
    return [mapping, *others]


def _other_facts(rows: RowTable, free: list[Profile], value: Profile, time: Profile) -> list[Mapping]:
    """Prose in the rows that have no value, and codes that name their system, as `ICD10:I50.9` does."""
    found = []
    has_no_value = value.cells.is_null()
    prose = [column for column in free if column.is_text and column.words_per_cell >= 2 * WORDS_OF_PROSE]
    prose = [column for column in prose if share(has_no_value.filter(column.cells.is_not_null())) >= MOST]
    if prose and (notes := _notes(rows, prose[:1], time)):
        notes.require(prose[0])
        found.append(notes)
    if code := next((column for column in free if column.share_matching(PREFIXED_ICD) > 0), None):
        name = identifier(code.name)
        system = f"if(split_part({name}, ':', 1) like '%9%', 'icd9cm', 'icd10cm')"
        columns = {"code": f"split_part({name}, ':', 2)", "code_system": system}
        if code in rows.titles:
            columns["description"] = identifier(rows.titles[code].name)
        is_icd = f"regexp_matches(lower({rows.view.qualified(code)}), '{PREFIXED_ICD}')"
        found.append(Mapping("codes", rows.view, columns, conditions=[is_icd]))
    return found


def _name_column(rows: RowTable, free: list[Profile]) -> Profile | None:
    """What each row is of, such as a test or a drug."""
    named = [column for column in free if column.heading.has("name") or column in rows.titles.values()]
    named = [column for column in named if column.is_wording and not column.heading.has("unit", "staff", "status")]
    named = [column for column in named if not column.names_people or column.name == "name"]
    return max(named, key=lambda column: (column.filled >= MOST, column.distinct), default=None)


def _unit_column(free: list[Profile]) -> Profile | None:
    units = [column for column in free if column.heading.has("unit") or column.share_among("unit") >= 0.5]
    units = [column for column in units if not column.is_numeric]
    return max(units, key=lambda column: (column.name == "unit", round(column.filled, 1)), default=None)


def _could_be_result(rows: RowTable, column: Profile) -> bool:
    is_id = (column.is_id and not column.heading.has("value")) or column is rows.key or column in rows.titles
    heading = column.heading
    is_about_it = heading.has(*NOT_A_RESULT) or (heading.has("count") and heading.has_only("count", "id"))
    return not is_id and not is_about_it and column.distinct > 1


def _unambiguous(rows: RowTable, name: Profile) -> str:
    """Two items can share a title, as glucose in blood and in urine do. The item's id then joins it."""
    for item, title in rows.titles.items():
        if title is name and title.cells.str.to_lowercase().drop_nulls().n_unique() < _titled_items(item, title):
            return f"{identifier(title.name)} || ' ' || {identifier(item.name)}"
    return identifier(name.name)


def _titled_items(item: Profile, title: Profile) -> int:
    return item.cells.filter(title.cells.is_not_null()).n_unique()


def _wide_measurements(rows: RowTable, free: list[Profile]) -> Mapping | None:
    """A column for each test."""
    if {"name", "value"} & rows.view.columns.keys():
        return None
    tests = [column for column in free if column.is_numeric and _could_be_result(rows, column) and column.distinct > 2]
    tests = [column for column in tests if not column.heading.has("label", "death", "event", "age", "end")]
    marker = next((column.marker for column in tests if column.marker), None)
    columns = {"value": f"nullif(value, '{marker}')"} if marker else {}
    return Mapping("measurements", rows.view, columns, unpivoted=tests) if tests else None


def _code_column(rows: RowTable, free: list[Profile]) -> Profile | None:
    candidates = [column for column in free if column is not rows.key]
    candidates = [column for column in candidates if column not in rows.view.origins or column in rows.titles]
    candidates = [column for column in candidates if not column.heading.has("system", "kind", "contact", "status")]
    codes = [column for column in candidates if column.is_icd or _is_named_as_code(column)]
    return max(codes, key=lambda column: (column.name == "code", column.is_icd, column.filled), default=None)


def _is_named_as_code(column: Profile) -> bool:
    return column.name == "code" or (column.heading.has("code") and column.words_per_cell < 2 and column.distinct > 2)


def _title(rows: RowTable, free: list[Profile], code: Profile) -> Profile | None:
    """What a dictionary calls the code, or the column that does so in nearly every row."""
    if code in rows.titles:
        return rows.titles[code]
    titles = [column for column in free if column is not code and column.is_wording and column.heading.has("name")]
    return next((column for column in titles if code.filled >= MOST * column.filled), None)


def _codes(rows: RowTable, free: list[Profile], code: Profile, title: Profile | None) -> Mapping:
    columns = {"code": identifier(code.name), "code_system": _code_system(rows, free, code)}
    if title:
        columns["description"] = identifier(title.name)
    mapping = Mapping("codes", rows.view, columns)
    mapping.require(code)
    return mapping


def _code_system(rows: RowTable, free: list[Profile], code: Profile) -> str:
    """As SQL: from the column that names it, or else by the codes' shape."""
    is_procedure = (rows.table.heading + code.heading).has("procedure")
    systems = ICD_SYSTEMS[is_procedure]
    column = next((column for column in free if column.heading.has("system") and column.filled == 1), None)
    if column and column.name == "code_system":
        return column.name
    if column and column.share_matching(r"^(icd\W?)?(9|10)(\W?(cm|pcs)|\.0)?$") == 1:
        return f"if({identifier(column.name)}::varchar like '%9%', '{systems['9']}', '{systems['10']}')"
    if column and column.share_matching(r"^[a-z][\w -]{1,20}$") == 1:
        return identifier(column.name)
    return literal(icd_system(code, is_procedure) if code.is_icd else rows.table.name.replace("_", ""))


def icd_system(code: Profile, is_procedure: bool) -> str:
    """By the codes' shape."""
    has_10, has_9 = code.share_matching(ICD_10_ONLY) > 0.02, code.share_matching(r"^\d{2,3}\.?\d{0,2}\b") > 0.02
    return "icd" if has_9 and has_10 else ICD_SYSTEMS[is_procedure]["9" if has_9 else "10"]


def _notes(rows: RowTable, free: list[Profile], time: Profile | None) -> Mapping | None:
    texts = _text_columns(rows, free, time)
    if not texts:
        return None
    view, table = rows.view, rows.table
    line = next((column for column in free if column.heading.has("row") and "line" in column.heading.words), None)
    note_ids = [column for column in free if column.heading.has("text") and column.is_id]
    key = rows.key or (note_ids[0] if line and note_ids else None)
    note_id = identifier(key.name) if key else "row_number() over ()"
    columns = {"line": identifier(line.name)} if line and key else {}
    kinds = [column for column in free if column.heading.has("kind") and column.is_category and column not in texts]
    if len(texts) == 1 and (table.name == "notes" or (kinds and texts[0].words_per_cell >= WORDS_OF_PROSE)):
        columns["note_id"] = note_id if table.name == "notes" else f"'{table.name}-' || {note_id}"
        columns["text"] = identifier(texts[0].name)
        if kinds:
            columns["note_type"] = identifier(max(kinds, key=lambda column: column.is_wording).name)
        return Mapping("notes", view, columns)
    types = [table.name] if len(texts) == 1 else [f"{table.name}_{column.name}" for column in texts]
    wide = {note_type: identifier(column.name) for note_type, column in zip(types, texts, strict=True)}
    return Mapping("notes", view, {"note_id": note_id} | columns, wide)


def _text_columns(rows: RowTable, free: list[Profile], time: Profile | None) -> list[Profile]:
    """Every column of prose. Failing that, in a dated table, the most telling column of phrases or names."""
    if rows.table.name == "notes" and "text" in rows.table.columns:
        return [rows.table.columns["text"]]
    texts = [column for column in free if column.is_text]
    prose = [column for column in texts if column.words_per_cell >= WORDS_OF_PROSE]
    if rows.table.heading.has("text"):
        return prose or texts
    if not time:
        return [column for column in prose if column.heading.has("text")]
    name = _name_column(rows, free)
    phrases = prose or [*texts, *([name] if name and name.distinct >= FEWEST_NAMES else [])]
    # A column such as `discharge_status` is filled in long after its row's time.
    phrases = [column for column in phrases if not column.heading.has("late", "status") or column in prose]
    return sorted(phrases, key=lambda column: (column.filled >= MOST, column.distinct), reverse=True)[:1]
