# interpreter: TFCODEMOD_PY27_PYTHON
import net.model

print net.model.describe(), net.SIZE
