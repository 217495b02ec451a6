"""Claims of rank and direction by their cue words alone, for a chart of which every value is known.

Unknown words are passed over, so a claim goes only as far as every likely reading of its clause does.
"""

from dataclasses import replace

from chartdesc.model import Description
from chartdesc.model.claims import Claim
from chartdesc.readers.text.claims.loose.clauses import clauses_in
from chartdesc.readers.text.claims.loose.ranks import placings, ranks
from chartdesc.readers.text.claims.loose.trends import trends
from chartdesc.readers.text.claims.passages import passages_of
from chartdesc.readers.text.claims.topics import topics_of

__all__ = ["loose_claims"]


def loose_claims(description: Description) -> list[Claim]:
    """Of every section but the account of the axes. Only a figure's own values can refute them."""
    return [
        replace(claim, is_sure=False, is_plain=True)
        for passage in passages_of(description)
        if passage.section != "components"
        for item, topic in topics_of(passage).items()
        for clause in clauses_in(passage, item, topic.scope)
        for read in ((placings, ranks, trends) if clause.asserts else (placings,))
        for claim in read(clause)
    ]
