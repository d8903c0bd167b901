exposures:
  - name: notemart__report
    label: Study report
    type: dashboard
    description: report.html in the output folder's current publication. It holds only aggregates.
    owner: {name: The study's analyst}
    depends_on: ["ref('notemart__publication')"]
