SHOW TRANSACTIONS YIELD transactionId, metaData, estimatedUsedHeapMemory
WHERE metaData.console = $ticket
RETURN transactionId AS id, estimatedUsedHeapMemory AS bytes
