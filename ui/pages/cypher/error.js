// Hands the editor the error that the last run has met.

export default function ({ data }) {
  const tell = (error) => {
    window.sensegraphError = error
    dispatchEvent(new Event("sensegraph-error"))
  }
  tell(data)
  return () => window.sensegraphError === data && tell(null)
}
