"""What each format's markup reads as. All notes are synthetic."""

import polars as pl
import pytest

from notemart.text.markup import plain_text, plain_texts

HTML = [
    ("<p>No fever</p>\n  <p>Has a\n   cough</p>", "No fever\n\nHas a cough"),
    ("<div>Well</div><div>Home<br>Today<br/><br />Signed</div>", "Well\nHome\nToday\n\nSigned"),
    ("Seen<P>Well<P>Home<BR>Today", "Seen\n\nWell\n\nHome\nToday"),
    ("<b>PLAN:</b>\nRest\n\nFluids  daily", "PLAN:\nRest\n\nFluids  daily"),
    ("<div><pre>EF   35\nIVS  1.1</pre></div>", "EF   35\nIVS  1.1"),
    ('<div style="white-space: pre-wrap">One\nTwo</div>', "One\nTwo"),
    ("<ul>\n<li>Gout\n<li><p>Asthma</p></ul>Well", "- Gout\n\n- Asthma\n\nWell"),
    ("pneu<span class='x'>mo</span>nia <i>is</i> <u>new</u>", "pneumonia is new"),
    (
        "<table><tr>\n<th><p>Site</p></th>\n<th>EF</th></tr><tr><td><p>LV</p>\n</td><td><div>35</div></td></tr></table>",
        "Site\tEF\nLV\t35",
    ),
    ("<table><tr><td><td>Left<td>Right<tr><td>Size<td><td>4</table>End", "Left\tRight\nSize\t\t4\n\nEnd"),
    ("<table><tr><td><p>No fever</p><p>Cough</p></td></tr></table>", "No fever\n\nCough"),
    ("<html><head><title>EHR</title><style>p {top: 0}</style></head><body>Well</body></html>", "Well"),
    ("<p>Well<script>if (a<b) x = '</p>fever'</script><!-- <b>fever</b> --></p>", "Well"),
    ("<p>Has <s>fever</s><del>gout</del><strike>rash</strike><ins>cough</ins></p>", "Has cough"),
    ('<p hidden>Fever<p>Well<span style="DISPLAY: none"><span>a</span> rash</span>', "Well"),
    ("<style>.gone {text-decoration: line-through}</style><p>Well <span class='a gone'>fever</span></p>", "Well"),
    ("<p>WBC 5 x10<sup>9</sup>/L, 2 cm<sup>2</sup>, 2<sup>nd</sup></p>", "WBC 5 x10^9/L, 2 cm2, 2nd"),
    ("<p><input type=checkbox checked>Gout <select><option>No<option selected>Yes</select></p>", "[x] Gout Yes"),
    (
        "<p>BP <90, K <normal and HR >100 in <PERSON> at <ADDRESS></p>",
        "BP <90, K <normal and HR >100 in <PERSON> at <ADDRESS>",
    ),
    ("<p>A&E &amp; R&D; &lt;b&gt; 5&#181;g &#x2265;&nbsp;2<o:p></o:p></p>", "A&E & R&D; <b> 5µg ≥ 2"),
    ("&lt;p&gt;No fever&lt;/p&gt;&lt;p&gt;EF &amp;gt;55&lt;/p&gt;", "No fever\n\nEF >55"),
    ("He doesn&#39;t smoke", "He doesn't smoke"),
    (
        '<?xml version="1.0"?><component><section><code code="1"/><title>Problems</title><text><list><item>Gout</item>'
        '<item><content revised="delete">Rash</content>Asthma</item></list></text></section></component>',
        "Problems\n\n- Gout\n- Asthma",
    ),
    (
        "<note><exam>No fever</exam><plan>Seen <date>today</date> here</plan></note>",
        "exam: No fever\nplan: Seen today here",
    ),
    (
        '<Echo>\n <LeftVentricle>\n  <M label="EF" unit="%">35</M>\n </LeftVentricle>\n'
        ' <Size side="left" value="4"/></Echo>',
        "Left Ventricle:\nEF (%): 35\nleft Size: 4",
    ),
    ("<soap><S>Tired</S><exam><head>Normal</head></exam></soap>", "S: Tired\nexam:\nhead: Normal"),
    ("<p>Old</p><table><tr hidden><td>Gout<tr><td><p>EF<tr><td>IVS</table>", "Old\n\nEF\nIVS"),
    ("<TEXT><![CDATA[One\nTwo]]></TEXT>", "One\nTwo"),
]
RTF = [
    (
        r"{\rtf1\ansi{\fonttbl{\f0\fswiss Arial;}}{\colortbl;\red0;}{\*\generator X;}\f0 No \b fever\b0 .\par}",
        "No fever.",
    ),
    ("{\\rtf1 One\\par\r\nTw\r\no\\line Three\\tab 3\\par\\par\\{4\\}\\\\}\0", "One\nTwo\nThree\t3\n\n{4}\\"),
    (
        r"{\rtf1\trowd\cellx9\intbl EF\par\cell 35\cell\trowd\row\trowd IVS\cell 1\cell\row Well}",
        "EF\t35\nIVS\t1\nWell",
    ),
    (r"{\rtf1 38\'b0C \u8805?2 {\uc2\u181\'3f\'3fg} \uc0\u-10179\u-8704 !}", "38°C ≥2 µg 😀!"),
    (r"{\rtf1\ansicpg1251 \'e4\'e0}", "да"),
    (
        r"{\rtf1{\fonttbl{\f1\fcharset128 M;}{\f2\fcharset2 Symbol;}}{\f1\'93\'fa\'83A} 5 {\f2 m}g {\f2\'b3}}",
        "日ア 5 µg ≥",
    ),
    (r"{\rtf1 Has {\strike fever}\v gout\v0 {\deleted rash}\strike x\plain cough}", "Has cough"),
    (r"{\rtf1 A{\pict\pngblip 89504e}{\pict\bin3 }}{}{\field{\*\fldinst DATE}{\fldrslt  day}}}", "A day"),
    (r"{\rtf1 10{\super 9} pneu\-monia\~now\_ish}", "10^9 pneumonia now-ish"),
    ("Report:\n{\\rtf1 One}{\\rtf1 Two}Signed", "Report:\n\nOne\nTwo\nSigned"),
    (r"{\rtf1 Cut {\b short", "Cut short"),
    (r"{\\rtf1 One\\par\r\nTwo}", "One\nTwo"),
    (r"{\E\rtf1 One\E\par Two}", "One\nTwo"),
]
HL7 = [
    (r"PLAN:\.br\Rest\.br\\.br\H\T\P done\.sp 2\\H\Well\N\\.in+4\.", "PLAN:\nRest\n\nH&P done\n\nWell."),
    (r"10\S\9 \F\ \R\5 left\E\right\X0D0A\caf\XC3A9\ ", "10^9 | ~5 left\\right\ncafé "),
    (
        "MSH|^~\\&|RIS\rOBX|1|TX|GDT||No fever~Cough||||||F\rOBX|2|NM|1-1^LVEF^LN||35|%|55-70"
        "\rNTE|1||Called\rOBX|3|ED|||QQ",
        "MSH|^~\\&|RIS\nGDT:\nNo fever\nCough\nLVEF\t35 %\nCalled\n",
    ),
    *[
        (
            f"MSH|^~\\&|A\rOBX|1|{kind}|DS^Summary||FAMILY HISTORY:||||||F\rOBX|2|{kind}|DS^Summary||Diabetes||||||F",
            "MSH|^~\\&|A\nSummary:\nFAMILY HISTORY:\nDiabetes\n",
        )
        for kind in ("TX", "FT", "ST")
    ],
    (
        "MSH|^~\\&|A\rOBX|1|FT|^Note||PLAN\\.br\\Rest\rOBX|2|ST|^Nitrite||negative\rOBX|3|ST|^CRP||<5|mg/L",
        "MSH|^~\\&|A\nNote:\nPLAN\nRest\nNitrite: negative\nCRP\t<5 mg/L\n",
    ),
]
ESCAPES = [
    (r"A:\nGout\r\nP:\nrest\tfluids\n\nno fever", "A:\nGout\nP:\nrest\tfluids\n\nno fever"),
    (r"no fever\npneumonia", "no fever\npneumonia"),
    (
        r"Vitamin D:\n30\\nSaved in C:\notes\new\nHep C:\nclear",
        "Vitamin D:\n30\nSaved in C:\\notes\\new\nHep C:\nclear",
    ),
    (r"Pain left\right\nWell", "Pain left\\right\nWell"),
    (r"<p class=\"a\">38\u00b0C<\/p>\n<p>Well<\/p>", "38°C\n\nWell"),
    ("One_x000D_\nTwo_x000D_Three_x000D__x000A_Four", "One\nTwo\nThree\nFour"),
    ("\ufeffNo\xa0pneu\xadmo\u200bnia, EF 55\xad60, x\u2011ray", "No pneumonia, EF 55-60, x-ray"),
]
PLAIN = [
    "BP <90 and HR >100",
    "a <5 mm nodule, a<b and c>d, SBP<HR>",
    "<unknown> saw <PERSON> at <ADDRESS> at <TIME>",
    "<S> tired <O> well <A> viral <P> rest",
    "Mail <jo@example.org> or see <http://example.org/a?b=1&copy=2>",
    r"C:\notes\new and \\nas\reports\new\today.txt and D:\T\x.txt and C:\Users\nsmith and C:\temp",
    r"No N\V\D, no M\R\G, S\NT\ND, s\p CABG d\t angina, y\n, left\right, pink\tender, and\or",
    "BP 190 <!-- recheck, no fever",
    "A&E, R&D; H&P; er&pr; I&D &c.",
    "{see above} field_x0041_ 1\u202f250",
]


@pytest.mark.parametrize(("stored", "expected"), [*HTML, *RTF, *HL7, *ESCAPES])
def test_markup_reads_as_what_a_reader_sees(stored, expected):
    assert plain_text(stored).text == expected
    assert plain_texts(pl.Series([stored, None, "Well"])).to_list() == [expected, None, "Well"]


@pytest.mark.parametrize("stored", PLAIN)
def test_text_that_only_looks_like_markup_is_untouched(stored):
    assert plain_text(stored).text == stored
