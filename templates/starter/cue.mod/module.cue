module: "apigen.local/m"
language: version: "v0.17.0"
