name: tfcodemod
description: Reports legacy TensorFlow code, or keeps a pull request that migrates it
branding:
  icon: refresh-cw
  color: orange

inputs:
  command:
    description: "`check` annotates the code and writes a job summary; `bot` keeps the pull request"
    default: check
  arguments:
    description: More arguments for the command, one a line, such as `--baseline=legacy.json`
    default: ""
  token:
    description: For `bot`. Needs write access to contents and pull requests
    default: ${{ github.token }}
  working-directory:
    description: The project's folder in the checkout
    default: "."

runs:
  using: composite
  steps:
    # The job's own Python stays first on PATH, for the test command.
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.13"
        update-environment: false

    - name: Install tfcodemod
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        EXTRAS: ${{ inputs.command == 'bot' && '[verify]' || '' }}
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/tfcodemod"
        "$RUNNER_TEMP/tfcodemod/bin/pip" install --quiet "$GITHUB_ACTION_PATH$EXTRAS"

    - name: Run tfcodemod
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
        TFCODEMOD_TOKEN: ${{ inputs.command == 'bot' && inputs.token || '' }}
      run: |
        words=("$INPUT_COMMAND")
        if [ "$INPUT_COMMAND" = check ]; then words+=(--format=github); fi
        while IFS= read -r word; do
          if [ -n "$word" ]; then words+=("$word"); fi
        done <<< "$INPUT_ARGUMENTS"
        exec "$RUNNER_TEMP/tfcodemod/bin/tfcodemod" "${words[@]}"
