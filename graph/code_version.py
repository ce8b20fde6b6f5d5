from sensegraph.base.code_version import code_files, code_version

__all__ = ["code_files", "code_version"]
