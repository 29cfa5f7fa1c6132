"""The benchmark's edits, without the runs that take it minutes."""

from benchmarks.faults.mutations import faults_in

PROGRAM = "x = 'é'\nrun(a // 2, b, axis=1, rate=0.2, epsilon=1e-5)\n"


def test_each_kind_of_fault_edits_its_own_part_of_a_line():
    found = {(fault.kind, fault.program.splitlines()[1]) for fault in faults_in(PROGRAM)}

    assert found >= {
        ("epsilon", "run(a // 2, b, axis=1, rate=0.2, epsilon=0.0001)"),
        ("rate", "run(a // 2, b, axis=1, rate=0.8, epsilon=1e-5)"),
        ("axis", "run(a // 2, b, axis=0, rate=0.2, epsilon=1e-5)"),
        ("dropped update", "pass"),
        ("`/` and `//`", "run((a / 2), b, axis=1, rate=0.2, epsilon=1e-5)"),
        ("swapped arguments", "run(b, a // 2, axis=1, rate=0.2, epsilon=1e-05)"),
        ("lost keyword", "run(a // 2, b, axis=1, epsilon=1e-05)"),
    }
