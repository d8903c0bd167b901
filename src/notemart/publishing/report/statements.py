"""What only a study's authors can say. The report prints it as theirs."""

from typing import Literal

Topic = Literal[
    "aims", "source", "dates", "setting", "case", "preparation", "limits",
    "ethics", "funding", "interests", "protocol", "registration", "data_access", "code_access", "involvement",
]  # fmt: skip

OF_THE_DATA: dict[Topic, str] = {
    "aims": "Aims",
    "source": "Source",
    "dates": "Dates",
    "setting": "Setting",
    "case": "A case is",
    "preparation": "Preparation",
}
DECLARATIONS: dict[Topic, str] = {
    "ethics": "Ethics",
    "funding": "Funding",
    "interests": "Competing interests",
    "protocol": "Protocol",
    "registration": "Registration",
    "data_access": "Access to the data",
    "code_access": "Access to the code",
    "involvement": "Patients and the public",
}
