"""Reads what AMD's compiler printed, and fails on a spill or a fusion that changes a result."""

import math
import re
import struct
import sys
from pathlib import Path

# The v_mad and v_mac forms round their product first, so only these are fused.
FUSED = re.compile(r"^\s*v_(?:dual_)?(?:pk_)?fma(c|ak|mk|_mix)?_f32\w*\s+(.*)")
# Which operands of v_fma_mix are floats of 16 bits.
HALVES = re.compile(r"op_sel_hi:\[(\d),(\d),(\d)\]")
SPILL = re.compile(r"^(Spilled [SV]GPRs|Private memory VGPRs|Scratch): [1-9].*", re.MULTILINE)


def is_power_of_two(operand: str, is_half: bool) -> bool:
    """Whether an operand is a constant whose products are exact."""
    layout, size = (">e", 2) if is_half else (">f", 4)
    try:
        value = (struct.unpack(layout, int(operand, 16).to_bytes(size, "big"))[0]
                 if operand.startswith("0x") else float(operand))
    except (ValueError, OverflowError):
        return False
    return abs(math.frexp(value)[0]) == 0.5


def inexact_fusions(listing: str) -> list[str]:
    found = []
    # After an instruction that the disassembler does not know, it reads that one's second word.
    for line in re.sub(r"\(invalid instruction\).*\n.*", "", listing).splitlines():
        for instruction in line.split(";")[0].split("::"):
            if fused := FUSED.match(instruction):
                factors = [operand.strip() for operand in fused[2].split(",")][1:]
                # Listings differ on where fmamk's constant factor stands.
                factors = factors if fused[1] == "mk" else factors[:2]
                widths = HALVES.search(instruction)
                halves = [bit == "1" for bit in (widths.groups() if widths else "000")]
                if not any(map(is_power_of_two, factors, halves)):
                    found.append(instruction.strip())
    return found


def faults_in(listing: str) -> list[str]:
    """Each starts with its shader's file, as `spindrift_shaders FOLDER` writes it."""
    faults = []
    for section in listing.split("Building "):
        name = section.partition("\n")[0]
        found = [spill[0] for spill in SPILL.finditer(section)] + inexact_fusions(section)
        faults += [f"{name}: {fault}" for fault in found]
    return faults


def main() -> None:
    listing = Path(sys.argv[1]).read_text()
    registers = [int(count) for count in re.findall(r"^VGPRS: (\d+)", listing, re.MULTILINE)]
    if not registers or "v_mul_f32" not in listing:
        sys.exit(f"{sys.argv[1]} holds no compiled shaders")
    if faults := faults_in(listing):
        sys.exit("\n".join(f"{sys.argv[1]}: {fault}" for fault in sorted(set(faults))))
    print(f"{len(registers)} shaders take {min(registers)} to {max(registers)} registers, "
          "with no spill and no fusion that rounds differently")


if __name__ == "__main__":
    main()
